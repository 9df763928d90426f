import { route } from "@/lib/server/bridge";

export const PATCH = route("updateAccount");
export const DELETE = route("removeAccount");
