import { route } from "@/lib/server/bridge";

export const PUT = route("updateGuardrail");
export const DELETE = route("deleteGuardrail");
