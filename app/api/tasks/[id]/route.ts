import { route } from "@/lib/server/bridge";

export const GET = route("getTask");
export const PATCH = route("updateTask");
