import { route } from "@/lib/server/bridge";

export const PUT = route("saveServer");
export const DELETE = route("removeServer");
