import { route } from "@/lib/server/bridge";

export const PATCH = route("updateSchedule");
export const DELETE = route("deleteSchedule");
