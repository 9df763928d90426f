import { route } from "@/lib/server/bridge";

export const POST = route("endAgentAccess");
