import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { readValue, writeValue } from "@/lib/store/values";
import { stdioClient } from "../mcp/client";
import { openHome } from "../support/open-home";
import { serveHome } from "../support/serve-home";

function otherConnection(dir) {
  const other = new Database(join(dir, "orgate/orgate.db"));
  other.exec("pragma busy_timeout = 5000");
  onTestFinished(() => void other.close());
  return other;
}

const INSERT = "insert into kept values ('mine', '1')";
const WRITES = {
  "an insert": ({ db }) => writeValue(db, "mine", "1"),
  "an update that returns rows": ({ db }) => db.updateTable("kept").set({ value: "2" }).returningAll().execute(),
  "a delete": ({ db }) => db.deleteFrom("kept").execute(),
  "a write after a with": ({ db }) => sql`with one as (select 1) insert into kept select 'a', * from one`.execute(db),
  "a transaction": ({ db }) => db.transaction().execute((inner) => writeValue(inner, "mine", "1")),
  "a write of statements": ({ store }) => store.write(() => store.statement(INSERT).run([])),
  "a prepared run": async ({ store }) => store.statement(INSERT).run([]),
  "a prepared get": async ({ store }) => store.statement(`${INSERT} returning key`).get([]),
};

async function expectFreshView({ db }, other) {
  for (const value of ["first", "second"]) {
    other.exec(`replace into kept values ('theirs', '${value}')`);
    expect(await readValue(db, "theirs")).toBe(value);
  }
}

test.each(Object.entries(WRITES))("after %s times out, what others write is still seen", async (_, write) => {
  const { dir, instance } = openHome();
  instance.store.waitMs = 1;
  const other = otherConnection(dir);
  other.exec("begin immediate");
  await expect(write(instance)).rejects.toMatchObject({ code: "SQLITE_BUSY" });
  expect(await readValue(instance.db, "mine")).toBeUndefined();
  other.exec("commit");
  await expectFreshView(instance, other);
  await write(instance);
  await expectFreshView(instance, other);
});

test("writes wait for another process in order, while timers run and reads go past them", async () => {
  const { dir, instance } = openHome();
  const { db, store } = instance;
  await writeValue(db, "order", "");
  const append = (letter) => `update kept set value = value || '${letter}' where key = 'order'`;
  const other = otherConnection(dir);
  other.exec("begin immediate");
  const writes = [];
  for (const write of [
    () => sql.raw(append("a")).execute(db),
    () => db.transaction().execute((inner) => sql.raw(append("b")).execute(inner)),
    () => store.write(() => store.statement(append("c")).run([])),
  ]) {
    writes.push(write());
    await sleep(5);
  }
  expect(await readValue(db, "order")).toBe("");
  other.exec("commit");
  await Promise.all(writes);
  expect(await readValue(db, "order")).toBe("abc");
});

test("a read does not see a transaction that is then undone", async () => {
  const { db } = openHome().instance;
  let read;
  const undone = db.transaction().execute(async (inner) => {
    await writeValue(inner, "mine", "1");
    read = readValue(db, "mine");
    await sleep(5);
    throw new Error("undone");
  });
  await expect(undone).rejects.toThrow("undone");
  expect(await read).toBeUndefined();
});

test.each([
  ["a broken constraint", ({ db }) => sql`insert into kept values ('a', '1'), ('a', '2') returning key`.execute(db)],
  ["an error among the rows", ({ db }) => sql`select json(j.value) from kept, json_each('[1, "{"]') j`.execute(db)],
  ["a value that cannot be stored", ({ db }) => writeValue(db, "a", true)],
  ["rows that nobody reads", async ({ store }) => store.statement("select * from kept").run([])],
])("%s is an error that holds no lock and no view", async (_, fail) => {
  const { dir, instance } = openHome();
  await writeValue(instance.db, "mine", "1");
  await expect(fail(instance)).rejects.toThrow();
  await expectFreshView(instance, otherConnection(dir));
  expect(await readValue(instance.db, "a")).toBeUndefined();
});

test("once a newer Orgate has upgraded the database, nothing is read or written", async () => {
  const { dir, instance } = openHome();
  const uses = [...Object.values(WRITES), ({ db }) => readValue(db, "mine")];
  for (const use of uses) await use(instance).finally(() => instance.db.deleteFrom("kept").execute());
  const other = otherConnection(dir);
  other.exec("pragma user_version = 999");
  for (const use of uses) await expect(use(instance)).rejects.toThrow("a newer Orgate wrote it");
  other.exec(INSERT);
  expect(other.prepare("select key from kept").all()).toEqual([{ key: "mine" }]);
});

test("a running server and a running orgate mcp refuse an upgraded database", async () => {
  const { dir, admin } = await serveHome();
  const ann = await stdioClient(dir, "ann");
  onTestFinished(() => ann.close());
  const send = () => ann.call("send_to_agent", { agent_id: "bob", prompt: "Hello" });
  expect(await send()).toMatchObject({ ok: true });
  expect((await admin("GET", "/api/tokens")).status).toBe(200);
  otherConnection(dir).exec("pragma user_version = 999");
  expect(await send()).toMatchObject({ ok: false, text: expect.stringContaining("a newer Orgate") });
  expect(await admin("PATCH", "/api/agents/ann", { display_name: "Anne" })).toMatchObject({
    status: 503,
    body: { error: { code: "database_unavailable" } },
  });
});
