import { route } from "@/lib/server/bridge";

export const GET = route("listGuardrails");
export const POST = route("createGuardrail");
