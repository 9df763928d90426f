import { route } from "@/lib/server/bridge";

// So that a mistyped path gets the API's own error, and not a page.
const unknown = route("unknownRoute");
export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
