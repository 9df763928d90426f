import { route } from "@/lib/server/bridge";

export const PUT = route("setStatus");
