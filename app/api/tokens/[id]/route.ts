import { route } from "@/lib/server/bridge";

export const DELETE = route("revokeToken");
