import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sharedFiles, write } from "../support/home";
import { testHome } from "../support/open-home";
import { createToken, orgate } from "../support/processes";
import { serveHome } from "../support/serve-home";

const MiB = 2 ** 20;
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** Every process that the test starts gets this little heap, so one that swallowed its input whole would die. */
function capMemory() {
  vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=192");
  onTestFinished(() => vi.unstubAllEnvs());
}

test("the server refuses what is past a limit, changes nothing, and goes on", async () => {
  capMemory();
  const { dir, server, admin } = await serveHome();
  const before = sharedFiles(dir);
  const headers = { authorization: `Bearer ${createToken(dir, "admin")}` };
  const post = async (path, body) =>
    (await (await fetch(server.url + path, { method: "POST", headers, body })).json()).error.message;

  expect(await post("/api/agents", JSON.stringify({ id: "x".repeat(MiB) }))).toContain("1 MiB");
  expect(await post("/access/v1/evaluation", " ".repeat(MiB + 1))).toContain("1 MiB");
  expect(
    await post("/access/v1/evaluations", JSON.stringify({ evaluations: Array.from({ length: 1001 }, () => ({})) })),
  ).toMatch(/1,?000/);
  expect(await post("/api/org/import", "x".repeat(16 * MiB + 1))).toContain("16 MiB");
  expect(await post("/api/org/import", `id\n${lines(1_500_000, (index) => `a${index}`)}`)).toContain("50,000");
  expect(await post("/api/teams/read", "#".repeat(16 * MiB + 1))).toContain("16 MiB");
  expect(sharedFiles(dir)).toEqual(before);
  expect((await admin("GET", "/api/check?from=ann&to=bob")).body.allowed).toBe(true);
});

test("commands refuse a file or an input that is past a limit", () => {
  capMemory();
  const dir = testHome();
  write(dir, "huge.csv", "x".repeat(64 * MiB));
  expect(orgate(dir, ["org", "import", join(dir, "huge.csv"), "--yes"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("16 MiB"),
  });

  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: `echo ${"x".repeat(MiB)}` } });
  expect(orgate(dir, ["hook", "--agent", "ann"], { input })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("1 MiB"),
  });

  write(
    dir,
    "org.toml",
    lines(50_001, (index) => `[agents.a${index}]`),
  );
  expect(orgate(dir, ["check", "ann", "bob"]).stdout).toMatch(/org_unavailable.*50,000/);
});
