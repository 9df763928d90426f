import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Instance } from "@/lib/core/instance";
import { ALLOW_REASONS, DENY_REASONS } from "@/lib/policy/decide";
import { RESTRICTIONS } from "@/lib/policy/explain";
import { denialsIn } from "@/tests/access/serve";
import { SECURITY, TOOLS } from "@/tests/audit/rows";
import { CASES, type Case } from "./cases";
import { CHANNELS, type Channel } from "./channels";
import { openScene, type Scene } from "./scene";

let scene: Scene;
beforeAll(async () => void (scene = await openScene()));
afterAll(() => scene?.close());

function expectedVerdict(channel: Channel, { reason, passing }: Case) {
  if (ALLOW_REASONS.some((allowing) => allowing === reason)) return "allowed";
  if (reason === "self_delegation" && channel.allowsSelf) return "allowed";
  return passing && channel.dispatches ? "waiting" : "refused";
}

/** Returns a function that gives the denials logged since, from both files in one shape. */
function watchDenials(dir: string) {
  const seen = [TOOLS, SECURITY].map((file) => ({ file, count: denialsIn(dir, file).length }));
  return () =>
    seen.flatMap(({ file, count }) =>
      denialsIn(dir, file)
        .slice(count)
        .map((row) => {
          const { sender = row.agent_id, target, reason, path_kind } = (row.details ?? row) as Record<string, unknown>;
          return { file, path: path_kind, sender, target, reason };
        }),
    );
}

/** Who has been given work of any kind. */
async function receivers({ db }: Instance) {
  const work = db.selectFrom("work").select("target");
  const rows = await work
    .unionAll(db.selectFrom("schedules").select("target"))
    .unionAll(db.selectFrom("tasks").select("assigned_to as target").$castTo<{ target: string }>())
    .execute();
  return rows.map(({ target }) => target);
}

test("the cases cover every reason that relations and status give", () => {
  expect(new Set(Object.values(CASES).map(({ reason }) => reason))).toEqual(
    new Set(
      [...ALLOW_REASONS, ...DENY_REASONS].filter((reason) => reason !== "own_work" && !RESTRICTIONS.includes(reason)),
    ),
  );
});

describe.each(CHANNELS.map((channel) => [channel.name, channel] as const))("%s", (_name, channel) => {
  test.each(Object.entries(CASES).filter(([, asked]) => channel.carries?.(asked) ?? true))(
    "%s",
    async (_title, asked) => {
      const { from: sender, to, target = to, reason } = asked;
      const home = scene[channel.home];
      await scene.arrange(home, asked);
      const logged = watchDenials(home.dir);

      const outcome = await channel.attempt(scene, asked);

      const verdict = expectedVerdict(channel, asked);
      expect(outcome).toEqual({ verdict, reason: outcome.reason && reason });
      expect(logged()).toEqual(
        verdict === "refused" && channel.log ? [{ ...channel.log, sender, target, reason }] : [],
      );
      if (channel.stores) expect((await receivers(home)).includes(target)).toBe(verdict === "allowed");
    },
  );
});
