import { bridge } from "@/lib/server/bridge";

/** Every operation is served here, at the `route` that it declares. */
function handle(request: Request): Promise<Response> {
  return bridge().handle(request);
}

export { handle as DELETE, handle as GET, handle as OPTIONS, handle as PATCH, handle as POST, handle as PUT };
