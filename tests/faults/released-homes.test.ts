import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { read, temporaryFolder } from "../support/home";
import { apiClient, orgate, startServer } from "../support/processes";

const RELEASES = join(import.meta.dirname, "../fixtures/releases");

// Each archive is a home as that release left it, with `expected.json`: its credentials, and part of what it answered.
test.for(readdirSync(RELEASES))("the home in %s opens whole", async (archive) => {
  const dir = temporaryFolder();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  execFileSync("tar", ["-xzf", join(RELEASES, archive), "--no-same-owner", "-C", dir]);
  const { token, account, answers } = JSON.parse(read(dir, "expected.json"));
  const server = await startServer(dir);
  onTestFinished(() => server.stop());
  const admin = apiClient(server.url, token);

  expect(Object.keys(answers).length).toBeGreaterThan(10);
  for (const [path, answer] of Object.entries(answers))
    expect((await admin("GET", path)).body, path).toMatchObject(answer);
  expect((await apiClient(server.url)("POST", "/api/session", account)).status).toBe(200);
  expect((await admin("POST", `/api/history/${answers["/api/history"].items[0].id}/undo`)).status).toBe(200);
  expect(orgate(dir, ["audit", "verify"]).status).toBe(0);
});
