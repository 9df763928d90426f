import { route } from "@/lib/server/bridge";

export const GET = route("listOrgVersions");
