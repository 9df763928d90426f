import type { Runtime } from "@/lib/operations/runtime";
import type { Endpoints } from "./endpoint";

export function a2aEndpoints(_runtime: Runtime): Endpoints {
  return {};
}
