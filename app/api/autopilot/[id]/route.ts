import { route } from "@/lib/server/bridge";

export const PATCH = route("updateAutopilotRule");
export const DELETE = route("deleteAutopilotRule");
