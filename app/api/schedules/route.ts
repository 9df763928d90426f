import { route } from "@/lib/server/bridge";

export const GET = route("listSchedules");
export const POST = route("createSchedule");
