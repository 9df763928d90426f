import { route } from "@/lib/server/bridge";

export const GET = route("listTasks");
export const POST = route("createTask");
