import { route } from "@/lib/server/bridge";

export const GET = route("listWork");
export const POST = route("assignWork");
