import { route } from "@/lib/server/bridge";

export const GET = route("getDelegation");
export const PUT = route("saveDelegation");
