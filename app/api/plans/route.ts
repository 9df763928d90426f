import { route } from "@/lib/server/bridge";

export const GET = route("listPlans");
export const POST = route("createPlan");
