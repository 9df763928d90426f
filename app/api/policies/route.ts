import { route } from "@/lib/server/bridge";

export const GET = route("getPolicies");
export const PUT = route("savePolicies");
