import { route } from "@/lib/server/bridge";

export const GET = route("getGrant");
export const DELETE = route("revokeGrant");
