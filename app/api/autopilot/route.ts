import { route } from "@/lib/server/bridge";

export const GET = route("listAutopilotRules");
export const POST = route("createAutopilotRule");
