import { route } from "@/lib/server/bridge";

export const GET = route("listTeams");
export const POST = route("deployTeam");
