import { route } from "@/lib/server/bridge";

export const GET = route("listGrants");
export const POST = route("createGrant");
