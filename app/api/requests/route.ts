import { route } from "@/lib/server/bridge";

export const GET = route("listRequests");
export const POST = route("sendRequest");
