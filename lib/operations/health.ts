import * as z from "zod";
import { ANYONE, operation } from "./operation";
import { refusals } from "./refusals";

export const getHealth = operation({
  summary: "Whether the server is up",
  roles: ANYONE,
  input: z.object({}),
  run: () => ({ status: "ok" }),
});

export const unknownRoute = operation({
  summary: "Refuses a path that the API does not have",
  roles: ANYONE,
  input: z.object({ unknown: z.array(z.string()) }),
  run(_, { unknown }) {
    throw refusals.not_found({ id: `/api/${unknown.join("/")}` });
  },
});
