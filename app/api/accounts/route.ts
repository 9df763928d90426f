import { route } from "@/lib/server/bridge";

export const GET = route("listAccounts");
export const POST = route("createAccount");
