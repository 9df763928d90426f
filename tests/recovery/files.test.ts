import { appendFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Home } from "@/lib/home/home";
import { settingsOf } from "@/lib/home/settings-file";
import {
  acceptLostFiles,
  getPolicies,
  getRecovery,
  listOrgVersions,
  restoreOrg,
  runDoctor,
  savePolicies,
} from "@/lib/operations";
import { decide } from "@/lib/policy/decide";
import { read, replaceIn, SECRET, write } from "../support/home";
import { testHome } from "../support/open-home";
import { SMALL_ORG } from "../support/org";
import { orgate } from "../support/processes";
import { seenHome } from "./scene";

const HIERARCHY = { ...SMALL_ORG, policy: "hierarchy" };
const FORBID = 'forbid(principal == Agent::"ann", action, resource);\n';
const allows = (dir, from, to) => decide(new Home(dir).snapshot(), from, to).allowed;

test.for([
  ["config.toml", "ann", "bob"],
  ["org.toml", "sales-lead", "ann"],
  ["agents/cho/agent.toml", "ops-lead", "cho"],
])("while %s is missing or empty, a new process denies", async ([file, from, to]) => {
  const { dir, setStatus, look } = await seenHome(HIERARCHY);
  setStatus("cho", "paused");
  await look();
  const text = read(dir, file);
  for (const lose of [() => rmSync(join(dir, file)), () => write(dir, file, ""), () => write(dir, file, "# Gone\n")]) {
    lose();
    await look();
    expect(orgate(dir, ["check", from, to]).status).toBe(1);
  }
  write(dir, file, text);
  expect(allows(dir, "sales-lead", "ann")).toBe(true);
  expect(read(dir, "orgate/orgate.db-seen.json")).not.toContain(SECRET);
});

test("a process goes by what it has seen itself, and reading writes nothing", () => {
  const dir = testHome(HIERARCHY);
  const home = new Home(dir);
  home.snapshot();
  rmSync(join(dir, "config.toml"));
  expect(decide(home.snapshot(), "ann", "bob").reason).toBe("config_unavailable");
  expect(orgate(dir, ["recover"]).status).toBe(0);
  expect(existsSync(join(dir, "orgate"))).toBe(false);
});

test("a file that was never there has its defaults", () => {
  const dir = testHome(HIERARCHY);
  for (const name of ["config.toml", "agents/bob"]) rmSync(join(dir, name), { recursive: true });
  expect(allows(dir, "ann", "bob")).toBe(true);
});

test("no cut of a file, at any byte, lifts a limit", async () => {
  const { dir, setStatus, look } = await seenHome(HIERARCHY);
  setStatus("cho", "paused");
  appendFileSync(join(dir, "agents/bob/agent.toml"), '[capabilities]\ndenied_tools = ["Bash"]\n');
  await look();
  const bobMayUseBash = ({ problem, value } = new Home(dir).snapshot().profile("bob")) =>
    !problem && !value.capabilities.denied_tools;
  for (const [file, isLifted] of [
    ["config.toml", () => allows(dir, "ann", "bob")],
    ["agents/cho/agent.toml", () => allows(dir, "ops-lead", "cho")],
    ["agents/bob/agent.toml", bobMayUseBash],
  ]) {
    const bytes = Buffer.from(read(dir, file));
    for (let length = 0; length <= bytes.length; length++) {
      write(dir, file, bytes.subarray(0, length));
      expect(isLifted(), `${file} cut at ${length}`).toBe(false);
    }
  }
});

test("a limit that is edited out of the middle of a file ends at once", async () => {
  const { dir, setStatus, look } = await seenHome(HIERARCHY);
  setStatus("cho", "paused");
  await look();
  replaceIn(dir, "agents/cho/agent.toml", /status = .*\n/, "");
  replaceIn(dir, "config.toml", /policy = .*\n/, "");
  expect([allows(dir, "ops-lead", "cho"), allows(dir, "ann", "bob")]).toEqual([true, true]);
});

test("an admin accepts a loss, and only a loss", async () => {
  const { dir, run, events } = await seenHome(HIERARCHY);
  await expect(run(acceptLostFiles, { files: ["config.toml"] })).rejects.toMatchObject({ code: "file_not_lost" });
  rmSync(join(dir, "config.toml"));
  const { findings } = await run(runDoctor);
  expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([{ code: "file_vanished" }]);
  expect(orgate(dir, ["recover"]).stdout).toContain("config.toml is missing");
  expect(orgate(dir, ["recover", "accept", "config.toml"]).status).toBe(0);
  expect(await run(getRecovery)).toEqual({ files: [], agents: [] });
  expect(allows(dir, "ann", "bob")).toBe(true);
  expect(events("file_loss_accepted")).toMatchObject([{ details: { files: ["config.toml"] } }]);
});

test("policies are expected while they forbid, and settings while they map a tool", async () => {
  const { dir, run, instance, look } = await seenHome();
  const lost = async () => (await run(getRecovery)).files.map(({ file }) => file);
  const files = ["orgate/policies.cedar", "orgate/settings.toml"];
  const loseAfter = async (...texts) => {
    files.forEach((file, index) => write(dir, file, texts[index]));
    await look();
    for (const file of files) rmSync(join(dir, file));
  };
  await loseAfter("// forbid(nothing)\npermit(principal, action, resource);", "max_concurrent_runs = 2");
  expect(await lost()).toEqual([]);
  await loseAfter(FORBID, '[tools.export]\naction = "export"');
  expect(await lost()).toEqual(files);
  expect(settingsOf(dir).problem.code).toBe("file_missing");

  write(dir, files[0], FORBID);
  await run(savePolicies, { text: "", revision: (await run(getPolicies)).revision });
  expect(instance.home.policies.current()).toEqual({ value: "" });
});

test("every earlier org.toml comes back byte for byte", async () => {
  const { dir, run, look } = await seenHome();
  const first = read(dir, "org.toml");
  const sparse = first.replace(/department = "ops"\n$/, "");
  const comments = fc.sample(fc.stringMatching(/^[ab é😀😁]{0,6}$/u), { seed: 1, numRuns: 12 });
  const texts = [first, `\uFEFF${first.replaceAll("\n", "\r\n")}`];
  for (const [index, comment] of comments.entries()) texts.push(`${first}# ${comment}${index}`);
  for (const text of [...texts, `${first}# The last`]) {
    write(dir, "org.toml", text);
    await look();
  }
  write(dir, "org.toml", sparse);
  await run(acceptLostFiles, { files: ["org.toml"] });
  write(dir, "org.toml", `${first}# Whole again`);
  await look();
  texts.push(`${first}# The last`, sparse);
  const restored = [];
  for (const { id } of (await run(listOrgVersions)).items) {
    await run(restoreOrg, { version: id });
    restored.unshift(read(dir, "org.toml"));
  }
  expect(restored).toEqual(texts);
  await expect(run(restoreOrg, { version: 999 })).rejects.toMatchObject({ code: "unknown_version" });
});
