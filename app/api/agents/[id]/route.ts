import { route } from "@/lib/server/bridge";

export const GET = route("getAgent");
export const PATCH = route("updateAgent");
export const DELETE = route("removeAgent");
