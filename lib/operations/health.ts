import * as z from "zod";
import { ANYONE, operation } from "@/lib/core/operation";

export const getHealth = operation({
  route: "GET /api/health",
  summary: "Whether the server is up",
  roles: ANYONE,
  input: z.object({}),
  run: () => ({ status: "ok" }),
});
