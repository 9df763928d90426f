import { expect, test } from "vitest";
import { describeApi } from "@/scripts/openapi";

test("docs/openapi.json describes the routes as they are (`npm run openapi` rewrites it)", async () => {
  await expect(`${JSON.stringify(await describeApi(), null, 1)}\n`).toMatchFileSnapshot("../../docs/openapi.json");
});
