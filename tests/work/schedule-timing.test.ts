import { expect, onTestFinished, test, vi } from "vitest";
import { BATCH } from "@/lib/dispatch/batches";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { fireSchedules } from "@/lib/dispatch/fire-schedules";
import { createSchedule, listSchedules } from "@/lib/operations/schedules";
import { cancelWork, retryWork } from "@/lib/operations/work";
import { eventually, scene, shell } from "./scene";

async function scheduled(cron, settings) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2030-06-01T08:30:00Z") });
  onTestFinished(() => void vi.useRealTimers());
  const home = scene();
  home.settings(settings);
  await home.run(createSchedule, { cron, task: "Report", agent_id: "bob" });
  const own = new Dispatcher(home.instance);
  onTestFinished(() => own.stop());
  const roundAt = (time, dispatcher = own) => (vi.setSystemTime(new Date(`${time}Z`)), dispatcher.round());
  const nextAt = async () => (await home.run(listSchedules)).items[0].next_at.slice(0, 16);
  return { ...home, roundAt, nextAt, states: async () => (await home.items()).map(({ state }) => state) };
}

test("a schedule does not overlap itself, even where its agent may have two runs", async () => {
  const { roundAt, states, items, run, instance } = await scheduled("0 * * * *", {
    runner: shell("sleep 600"),
    max_runs_per_agent: 2,
  });
  await roundAt("2030-06-01T09:00");
  await roundAt("2030-06-01T10:00");
  expect(await states()).toEqual(["running"]);
  const [{ id }] = await items();
  await run(cancelWork, { id });
  await roundAt("2030-06-01T10:01");
  await eventually(() => instance.db.selectFrom("runs").selectAll().execute()).toEqual([]);
  await roundAt("2030-06-01T11:00");
  expect(await states()).toEqual(["cancelled", "running"]);
  await expect(run(retryWork, { id })).rejects.toMatchObject({ code: "schedule_overlap" });
});

test.each(["the same", "a new"])("after the clock was a year ahead, %s dispatcher fires it again", async (which) => {
  const { roundAt, nextAt, states, instance, run, items, securityRows } = await scheduled("0 9 * * *", {});
  await roundAt("2031-06-01T08:30");
  await run(cancelWork, { id: (await items())[0].id });
  const after = which === "a new" ? new Dispatcher(instance) : undefined;
  await roundAt("2030-06-01T08:31", after);
  expect(await nextAt()).toBe("2030-06-01T09:00");
  expect(securityRows().at(-1)).toMatchObject({ event_type: "schedules_rewound", details: { schedules: 1 } });
  await roundAt("2030-06-01T09:00", after);
  expect(await states()).toEqual(["cancelled", "queued"]);
});

test("a small step back does not repeat what has just fired", async () => {
  const { roundAt, nextAt } = await scheduled("0 9 * * *", {});
  await roundAt("2030-06-01T09:00:01");
  await roundAt("2030-06-01T08:50");
  expect(await nextAt()).toBe("2030-06-02T09:00");
});

test("schedules that are due together each fire once, a batch at a time, whatever their maker's allowance", async () => {
  const { instance } = await scheduled("0 9 * * *", { max_waiting_per_sender: 1 });
  const { db } = instance;
  const { seq: _seq, ...schedule } = await db.selectFrom("schedules").selectAll().executeTakeFirst();
  const copies = Array.from({ length: 4 * BATCH }, (_, index) => ({ ...schedule, id: `copy-${index}` }));
  await db.insertInto("schedules").values(copies).execute();
  const fired = async () =>
    (await db.selectFrom("work").select("source_id").execute()).map(({ source_id }) => source_id);
  vi.setSystemTime(new Date("2030-06-01T09:00Z"));
  await fireSchedules(instance).next();
  expect(await fired()).toHaveLength(BATCH);
  await Promise.all([1, 2].map(() => new Dispatcher(instance).round()));
  expect([(await fired()).length, new Set(await fired()).size]).toEqual([4 * BATCH + 1, 4 * BATCH + 1]);
});
