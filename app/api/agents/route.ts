import { route } from "@/lib/server/bridge";

export const GET = route("listAgents");
export const POST = route("createAgent");
export const PATCH = route("updateAgents");
