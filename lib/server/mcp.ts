import type { Runtime } from "@/lib/operations/runtime";
import type { Endpoints } from "./endpoint";

export function mcpEndpoints(_runtime: Runtime): Endpoints {
  return {};
}
