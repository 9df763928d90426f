import { route } from "@/lib/server/bridge";

export const GET = route("listTokens");
export const POST = route("createToken");
