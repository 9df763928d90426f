import { route } from "@/lib/server/bridge";

export const GET = route("getConnection");
export const POST = route("connectAgent");
