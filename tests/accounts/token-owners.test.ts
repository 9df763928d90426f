import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";
import { call } from "@/lib/core/operation";
import { createAccount, createToken, removeAccount, updateAccount } from "@/lib/operations/accounts";
import { actorForBearer } from "@/lib/operations/accounts/authenticate";
import { MIGRATIONS } from "@/lib/store/migrations";
import { Store } from "@/lib/store/store";
import { read } from "../support/home";
import { openHome, testHome } from "../support/open-home";
import { orgate } from "../support/processes";

/** Mei has made an admin token, which made another, which made a service's. Lee has made one of his own. */
async function openScene() {
  const home = openHome();
  const person = async (email, role) => {
    const { id } = await home.run(createAccount, { email, role, password: "a long enough password" });
    return { id, role, name: email };
  };
  const [mei, lee] = [await person("mei@example.com", "admin"), await person("lee@example.com", "admin")];
  const actorOf = ({ token }) => actorForBearer(home.instance, `Bearer ${token}`);
  const first = await home.run(createToken, { role: "admin" }, mei);
  const second = await home.run(createToken, { role: "admin" }, actorOf(first));
  const tokens = [first, second, await home.run(createToken, { role: "service" }, actorOf(second))];
  tokens.push(await home.run(createToken, { role: "auditor" }, lee));
  return { ...home, mei, lee, person, working: () => tokens.map((token) => actorOf(token).role !== "nobody") };
}

const LOSSES = [
  ["removal", removeAccount, {}],
  ["demotion", updateAccount, { role: "auditor" }],
];

test.each(LOSSES)("a %s ends the admin's tokens, and those that they made", async (_, operation, input) => {
  const { run, mei, working, dir } = await openScene();
  await run(updateAccount, { id: mei.id, name: "Mei", role: "admin" });
  expect(working()).toEqual([true, true, true, true]);
  expect((await run(operation, { id: mei.id, ...input })).tokens_revoked).toHaveLength(3);
  expect(working()).toEqual([false, false, false, true]);
  expect(read(dir, "security_audit.jsonl").match(/token_revoked/g)).toHaveLength(3);
});

test.each(LOSSES)(
  "at a %s only another admin takes them over, and they then end with that one",
  async (_, operation, input) => {
    const { run, mei, lee, person, working } = await openScene();
    for (const { id } of [mei, await person("ada@example.com", "auditor")])
      await expect(run(operation, { id: mei.id, ...input, tokens_to: id })).rejects.toMatchObject({
        code: "not_another_admin",
      });
    expect((await run(operation, { id: mei.id, ...input, tokens_to: lee.name })).tokens_taken_over).toHaveLength(3);
    await expect(run(operation, { id: lee.id, ...input })).rejects.toMatchObject({ code: "last_admin" });
    expect(working()).toEqual([true, true, true, true]);
    await person("new@example.com", "admin");
    await run(operation, { id: lee.id, ...input });
    expect(working()).toEqual([false, false, false, false]);
  },
);

test("a request that was let in before its admin was removed makes no token", async () => {
  const { run, context, mei } = await openScene();
  await run(removeAccount, { id: mei.id });
  await expect(call(createToken, { ...context, actor: mei, http: {} }, { role: "admin" })).rejects.toMatchObject({
    status: 401,
  });
});

test("the command line hands tokens over, and revokes them", async () => {
  const { dir, mei, lee, person, working } = await openScene();
  await person("new@example.com", "admin");
  expect(orgate(dir, ["user", "remove", mei.name, "--tokens-to", lee.name]).stdout.match(/taken over/g)).toHaveLength(
    3,
  );
  expect(orgate(dir, ["token", "list"]).stdout.match(/active +lee@example.com/g)).toHaveLength(4);
  expect(orgate(dir, ["user", "set-role", lee.name, "auditor"]).stdout.match(/revoked/g)).toHaveLength(4);
  expect(working()).toEqual([false, false, false, false]);
});

test.each([4, 5])("tokens in a version %i database get their owner where it can be told", async (version) => {
  const dir = testHome();
  mkdirSync(join(dir, "orgate"), { recursive: true });
  const old = new Database(join(dir, "orgate/orgate.db"));
  old.exec(`${MIGRATIONS.slice(0, version).join("")} pragma user_version = ${version}`);
  const day = (number) => new Date(Date.UTC(2026, 0, number)).toISOString();
  for (const id of ["mei", "lee"])
    old
      .prepare("insert into user values (?, '', ?, 0, null, ?, ?, 'admin', null)")
      .run([id, `${id}@x.test`, day(2), day(2)]);
  const tokens = [
    ["of an earlier account with that email", "mei@x.test", null],
    ["ci", "mei@x.test", "mei"],
    ["child", "token:ci", "mei"],
    ["child", "token:child", "mei"],
    ["ci", "lee@x.test", "lee"],
    ["of either ci", "token:ci", null],
    ["shell", "shell:root", null],
    ["of the shell's", "token:shell", null],
    ["of someone gone", "gone@x.test", null],
  ];
  const insert = old.prepare("insert into tokens values (?, ?, ?, 'admin', null, '', ?, ?, null)");
  tokens.forEach(([name, maker], index) => insert.run([`${index}`, `${index}`, name, day(index + 1), maker]));
  old.close();

  const store = new Store(dir);
  const rows = await store.db.selectFrom("tokens").selectAll().orderBy("id").execute();
  store.close();
  expect(rows.map(({ name, created_by, owner }) => [name, created_by, owner])).toEqual(tokens);
});
