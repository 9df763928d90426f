import { expect, onTestFinished, test } from "vitest";
import { renameDepartment } from "@/lib/operations/agents";
import { undoChange } from "@/lib/operations/history";
import { addTeamMember, deployTeam, listTeams, readTeam } from "@/lib/operations/import";
import { DUDUCLAW_BIN, duduclawMcp } from "../support/duduclaw";
import { sharedFiles } from "../support/home";
import { openHome } from "../support/open-home";

const MEMBERS = `
[front_desk]
name = "vet-desk"
display_name = "獸醫櫃檯"

[[workers]]
name = "vet-nurse"
display_name = "Nurse"

[[workers]]
name = "vet-billing"
`;
const TEAM = `[team]\nindustry = "pet care"\n${MEMBERS}`;

function deployer() {
  const home = openHome();
  const offer = (text) => home.run(readTeam, { file: Buffer.from(text) });
  const deploy = async (text, options = {}) => home.run(deployTeam, { ...(await offer(text)), ...options });
  const agent = (id) => home.instance.home.snapshot().agent(id);
  return { ...home, offer, deploy, agent };
}

test.each([
  ["under [team]", TEAM],
  [
    "and its members under [team]",
    TEAM.replace("[front_desk", "[team.front_desk").replaceAll("[workers", "[team.workers"),
  ],
  [
    "at the top, among DuDuClaw's other keys",
    `schema = 1\nindustry = "pet care"\npack = "vet"\n${MEMBERS}kit = "billing"\n[[humans]]\ntitle = "Vet"`,
  ],
  [
    "with a BOM, CRLF and keys in another case",
    `\uFEFF${TEAM.replaceAll("\n", "\r\n").replace("front_desk", "Front-Desk").replaceAll("workers", "Worker").replaceAll("display_name", "Display_Name")}`,
  ],
])("a team with its industry %s is deployed in one change", async (_, text) => {
  const { run, deploy, agent } = deployer();
  const { change_id, notices } = await deploy(text, { reports_to: "Chief" });
  expect(["vet-desk", "vet-nurse", "vet-billing"].map(agent)).toMatchObject([
    { display_name: "獸醫櫃檯", reports_to: "ceo", department: "pet-care" },
    { display_name: "Nurse", reports_to: "vet-desk", department: "pet-care" },
    { display_name: "vet-billing", reports_to: "vet-desk", department: "pet-care" },
  ]);
  expect(notices).toMatchObject([{ code: "department_hyphenated" }]);
  await run(undoChange, { id: change_id });
  expect(agent("vet-desk")).toBeUndefined();
  await expect(deploy(text)).rejects.toMatchObject({ code: "id_was_removed" });
  await deploy(text, { reuse_id: true });
  expect(agent("vet-desk").reports_to).toBe("");
});

test.each([
  [MEMBERS, "must name one industry"],
  [`industry = "vet"\n${TEAM}`, '"pet care" and "vet"'],
  ['industry = "vet"', "front_desk"],
  [TEAM.replace('name = "vet-billing"', "name = true"), "workers[1].name"],
  [TEAM.replace('name = "vet-billing"', ""), "worker 2 has no name"],
  [TEAM.replaceAll("workers", "members"), 'lists members under "members"'],
  [TEAM.replaceAll("workers", "front_desk.workers"), 'lists members under "front_desk.workers"'],
  [TEAM.replace('"Nurse"', "Nurse"), "line 10"],
  [Buffer.from(TEAM, "utf16le"), "not UTF-8"],
])("a bad file is refused with the cause (%#)", async (text, cause) => {
  await expect(deployer().offer(text)).rejects.toThrow(cause);
});

test("one worker may be in single brackets, and a name may be a number", async () => {
  const { workers } = await deployer().offer('industry = "vet"\n[front_desk]\nname = "desk"\n[workers]\nname = 7');
  expect(workers).toEqual([{ name: "7", clash: null }]);
});

test("clashing ids refuse the team, naming each, and the ids on offer settle them", async () => {
  const { dir, run, offer, deploy, agent } = deployer();
  const names = ["ann-2", "Night Nurse", "cron", "ann-2", "護理師", "standalone-x"];
  const text = `industry = "vet"\n[front_desk]\nname = "ann"\n${names.map((name) => `[[workers]]\nname = "${name}"\n`).join("")}`;
  const before = sharedFiles(dir);
  const codes = ["id_taken", "invalid_id", "reserved_id", "duplicate_id", "invalid_id", "reserved_id"];
  await expect(deploy(text)).rejects.toMatchObject({ details: { problems: codes.map((code) => ({ code })) } });
  expect(sharedFiles(dir)).toEqual(before);

  const team = await offer(text);
  const [front_desk, ...workers] = [team.front_desk, ...team.workers].map(({ name, clash }) => ({
    name: clash?.free_id ?? name,
  }));
  expect([front_desk, ...workers].map(({ name }) => name)).toEqual([
    "ann-3",
    "ann-2",
    "night-nurse",
    "cron-2",
    "ann-2-2",
    "member",
    "x",
  ]);
  await run(deployTeam, { industry: "vet", front_desk, workers });
  expect([agent("member").reports_to, agent("ann").department]).toEqual(["ann-3", "sales"]);
});

test("a member added later takes the department that the team has now", async () => {
  const { run, deploy, agent } = deployer();
  await deploy(TEAM);
  await run(renameDepartment, { from: "pet-care", to: "animals" });
  await run(addTeamMember, { front_desk: "vet-desk", name: "groomer", display_name: "Groomer" });
  expect(agent("groomer")).toMatchObject({ display_name: "Groomer", reports_to: "vet-desk", department: "animals" });
  await expect(run(addTeamMember, { front_desk: "ceo", name: "aide" })).rejects.toMatchObject({
    code: "team_without_department",
  });
});

test("the built-in teams fit into one home", async () => {
  const { run, instance } = deployer();
  for (const { label: _, ...team } of (await run(listTeams)).items) await run(deployTeam, team);
  const { org } = instance.home.snapshot();
  expect(["retail", "healthcare", "software"].map((name) => org.membersOf(name).length)).toEqual([6, 6, 6]);
});

test.skipIf(!DUDUCLAW_BIN)("DuDuClaw loads a deployed team, and keeps it to itself", async () => {
  const { dir, deploy } = deployer();
  await deploy(TEAM);
  const gateway = await duduclawMcp(dir, "vet-nurse");
  onTestFinished(gateway.close);
  const { text } = await gateway.call("list_agents");
  for (const name of ["獸醫櫃檯", "Nurse", "vet-billing"]) expect(text).toContain(name);
  const mayAssign = async (assigned_to) =>
    !(await gateway.call("tasks_create", { title: "Call back", assigned_to })).isError;
  expect([await mayAssign("vet-desk"), await mayAssign("vet-billing"), await mayAssign("ann")]).toEqual([
    true,
    true,
    false,
  ]);
});

test("a member's misspelled field is refused, and an offered team may be sent back whole", async () => {
  const { run } = openHome();
  const front_desk = { name: "desk", displayname: "Desk" };
  await expect(run(deployTeam, { industry: "pets", front_desk })).rejects.toThrow("displayname");
  const { label: _label, ...offered } = (await run(listTeams)).items[0];
  expect(await run(deployTeam, offered)).toMatchObject({ change_id: 1 });
});
