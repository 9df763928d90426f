import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { evaluateAccess } from "@/lib/operations/access/evaluate";
import { getDenials } from "@/lib/operations/audit";
import { delegation } from "../access/serve";
import { openHome } from "../support/open-home";

test("the counts are read while another process holds the database, and catch up after it", async () => {
  const { dir, run } = openHome();
  const denied = async () => (await run(getDenials)).days.reduce((sum, day) => sum + day.denied, 0);
  await run(evaluateAccess, delegation("ann", "cho"));
  expect(await denied()).toBe(1);

  const other = new Database(join(dir, "orgate/orgate.db"));
  onTestFinished(() => void other.close());
  other.exec("begin immediate");
  await run(evaluateAccess, delegation("ann", "cho"));
  expect(await Promise.all([denied(), denied()])).toEqual([1, 1]);
  other.exec("commit");
  await expect.poll(denied).toBe(2);
});
