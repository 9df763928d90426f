import { route } from "@/lib/server/bridge";

export const GET = route("getSession");
export const POST = route("signIn");
export const DELETE = route("signOut");
