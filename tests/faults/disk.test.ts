import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, statfsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Home } from "@/lib/home/home";
import { read, sharedFiles, temporaryFolder, write, writeHome } from "../support/home";
import { testHome } from "../support/open-home";
import { generateOrg } from "../support/org";
import { apiClient, createToken, orgate, startServer } from "../support/processes";
import { serveHome } from "../support/serve-home";

/** A small file system of the test's own. */
function smallDisk(skip) {
  const dir = temporaryFolder();
  onTestFinished(() => {
    spawnSync("umount", ["--lazy", dir]);
    rmSync(dir, { recursive: true });
  });
  skip(spawnSync("mount", ["-t", "tmpfs", "-o", "size=8m", "tmpfs", dir]).status !== 0, "mounting needs root");
  return dir;
}

test("a full disk gives a clear error at whatever point it is hit, and the change ends up whole or absent", async ({
  skip,
}) => {
  const org = generateOrg(30);
  const ids = org.agents.map(({ id }) => id);
  const { dir, admin } = await serveHome(org, writeHome(org, smallDisk(skip)));
  await admin("PATCH", "/api/agents", { ids, department: "start" });
  const codes = new Set();
  for (const freePages of [0, 1, 2, 3, 4, 5, 6, 8, 10]) {
    const { bavail, bsize } = statfsSync(dir);
    write(dir, "ballast", Buffer.alloc((bavail - freePages) * bsize));
    const { status, body } = await admin("PATCH", "/api/agents", { ids, department: `free-${freePages}` });
    rmSync(join(dir, "ballast"));
    if (status !== 200)
      expect([status, body.error.message]).toEqual([503, expect.stringMatching(/no space left|disk is full/)]);
    codes.add(body.error?.code);

    // Any change first completes an interrupted one.
    expect((await admin("PATCH", "/api/agents", { ids })).status).toBe(200);
    const snapshot = new Home(dir).snapshot();
    const moved = ids
      .flatMap((id) => [snapshot.org.departmentOf(id), snapshot.profile(id).value.mirror.department])
      .map((name) => name === `free-${freePages}`);
    expect(new Set(moved)).toEqual(new Set([body.error?.code !== "file_unwritable"]));
  }
  expect([...codes]).toEqual(expect.arrayContaining(["file_unwritable", "change_interrupted"]));
});

test("a read-only home still answers questions, and says why it takes no change", async ({ skip }) => {
  const dir = writeHome(undefined, smallDisk(skip));
  createToken(dir, "admin");
  execFileSync("mount", ["-o", "remount,ro", dir]);
  expect(orgate(dir, ["check", "ann", "bob"]).status).toBe(0);
  expect(orgate(dir, ["token", "create", "--role", "admin"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/read-only/),
  });
  await expect(startServer(dir)).rejects.toThrow(/read-only/);
});

test("a damaged database is named and left alone, and the manual's backup and restore bring everything back", async () => {
  const safe = testHome();
  const dir = writeHome(undefined, join(safe, "home"));
  const scripts = [
    ...read(join(import.meta.dirname, "../.."), "docs/deployment.md").matchAll(
      /```sh\n(# (?:Back up|Restore)[^`]*)```/g,
    ),
  ];
  const [backUp, restore] = scripts.map(
    ([, script]) =>
      () =>
        execFileSync("sh", ["-ec", script], { cwd: safe, env: { ...process.env, DUDUCLAW_HOME: dir } }),
  );
  const token = createToken(dir, "admin");
  const first = await startServer(dir);
  await apiClient(first.url, token)("PATCH", "/api/agents", { ids: ["ann", "cho"], department: "kept" });
  await first.stop();
  backUp();

  for (const file of ["orgate.db-wal", "orgate.db-shm"]) rmSync(join(dir, "orgate", file), { force: true });
  write(dir, "orgate/orgate.db", "not a database".repeat(1000));
  await expect(startServer(dir)).rejects.toThrow("orgate/orgate.db cannot be used: file is not a database");
  expect(read(dir, "orgate/orgate.db")).toBe("not a database".repeat(1000));
  expect(orgate(dir, ["check", "ann", "cho"]).status).toBe(0);
  truncateSync(join(dir, "org.toml"));

  restore();
  const second = await startServer(dir);
  onTestFinished(() => second.stop());
  const admin = apiClient(second.url, token);
  expect((await admin("GET", "/api/agents/cho")).body.department).toBe("kept");
  expect((await admin("GET", "/api/history")).body.items).toHaveLength(1);
});

test.for([
  ["POST", "/api/tokens", { role: "auditor" }],
  ["PATCH", "/api/delegation/pairs", { add: [["ann", "cho"]] }],
])("after a restore under a running server, %s %s is refused and saves nothing", async ([method, path, body]) => {
  const safe = testHome();
  const dir = writeHome(undefined, join(safe, "home"));
  const token = createToken(dir, "admin");
  const server = await startServer(dir);
  onTestFinished(() => server.stop());
  execFileSync("sh", ["-ec", "cp -a home backup; mv home old; mkdir -p home; cp -a backup/. home"], { cwd: safe });
  expect(await apiClient(server.url, token)(method, path, body)).toMatchObject({
    status: 503,
    body: { error: { code: "database_unavailable", message: expect.stringContaining("restart Orgate") } },
  });
  expect(sharedFiles(dir)).toEqual(sharedFiles(join(safe, "old")));
});
