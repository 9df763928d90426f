import { route } from "@/lib/server/bridge";

export const PATCH = route("changePairs");
