import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/common/limits";
import { call } from "@/lib/core/operation";
import { getAgent, removeAgent } from "@/lib/operations/agents";
import { undoChange } from "@/lib/operations/history";
import { getImportProgress, importCsv } from "@/lib/operations/import";
import { AUDITOR, managerOf } from "../support/context";
import { read, sharedFiles } from "../support/home";
import { openHome } from "../support/open-home";

function importer(org?) {
  const home = openHome(org);
  const load = (content, options = {}) => home.run(importCsv, { file: Buffer.from(content), ...options });
  const placed = (id) => {
    const { display_name, reports_to, department } = home.instance.home.snapshot().agent(id);
    return [display_name, reports_to, department];
  };
  async function refused(content) {
    const before = sharedFiles(home.dir);
    const error = await load(content).then(
      () => expect.unreachable("it was imported"),
      (refusal) => refusal,
    );
    expect(sharedFiles(home.dir)).toEqual(before);
    return {
      ...error,
      message: error.message,
      problems: error.details?.problems?.map(({ where, code }) => `${where} ${code}`),
    };
  }
  return { ...home, load, placed, refused };
}

const CLEAN = "id,display_name,reports_to,department\nzed,Zed,yan,lab\nyan,阿燕,ceo,lab\n";

describe("a file as people save it imports like a clean one", () => {
  test.each(
    Object.entries({
      "the manager below the report": CLEAN,
      "BOM and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
      "CR alone, and no last line end": CLEAN.trim().replaceAll("\n", "\r"),
      "mixed line ends": CLEAN.replace("\n", "\r\n"),
      "semicolons after a hint": `sep=;\n${CLEAN.replaceAll(",", ";")}`,
      tabs: CLEAN.replaceAll(",", "\t"),
      "a title with commas above semicolons": `Staff, by id, March\n\n${CLEAN.replaceAll(",", ";")}`,
      "empty rows and columns": `,,,,\n${CLEAN.replaceAll("\n", ",,\n,,,\n\n")}`,
      "padded cells": CLEAN.replaceAll(",", " ,\u00A0 "),
      "a space before quotes":
        'id, display_name, reports_to, department\nzed, "Zed", "yan", lab\nyan, "阿燕", ceo, lab',
      "other spellings and order": "DEPT,Reports To,Name,Employee ID\nlab,yan,Zed,zed\nlab,ceo,阿燕,yan",
      "Chinese headers": "員工編號,姓名,直屬主管,部門\nzed,Zed,yan,lab\nyan,阿燕,ceo,lab",
      "the keys of agent.toml": CLEAN.replace("id", "name"),
      "managers by name": "id,name,manager,department\nzed,Zed,阿燕,lab\nyan,阿燕,CHIEF,lab",
      "ids in capitals or full width": "id,name,manager,department\nZED\u200B,Zed,YAN,lab\nｙａｎ,阿燕,CEO,lab",
      "a numbered roster with starred headers":
        "名冊,,,,\n編號,工號（必填）,姓名*,主管姓名,部門別\n1,zed,Zed,阿燕,lab\n2,yan,阿燕,Chief,lab",
      "headers in two languages":
        '"工號\nID",姓名 Name,主管 (Manager),部門 Dept,部門 ID\nzed,Zed,yan,lab,D1\nyan,阿燕,ceo,lab,D1',
      "managers by both id and name":
        "Employee No.,Name,Manager,Manager ID,Dept\nzed,Zed,阿燕,,lab\nyan,阿燕,The Big Boss,ceo,lab",
      "row numbers, other columns and a repeated header":
        ",id,name,manager,department,cost\n0,zed,Zed,yan,lab,3\n,id,name,manager,department,cost\n1,yan,阿燕,ceo,lab,4",
    }),
  )("%s", async (_, content) => {
    const { load, placed, instance } = importer();
    await load(content);
    expect([placed("zed"), placed("yan")]).toEqual([
      ["Zed", "yan", "lab"],
      ["阿燕", "ceo", "lab"],
    ]);
    expect(instance.home.snapshot().ids()).toHaveLength(9);
  });
});

test("it adds and updates, says what it will do, removes nobody, and can be undone", async () => {
  const { dir, run, load, placed } = importer();
  const [before, org] = [sharedFiles(dir), read(dir, "org.toml")];
  const content = "id,name,manager,department,floor\nann,Anna,ceo,,2\nbob,,sales-lead,sales,3\nzed,,Anna,R&D / labs,1";
  const preview = await load(content, { dry_run: true, names: '{"side":"gained"}' });
  expect(preview.notices.map(({ message }) => message)).toEqual([
    "3 rows: 1 new, 1 changed, 1 unchanged.",
    'Columns that are not imported: "floor".',
    expect.stringContaining('"R&D / labs" is saved as "R&D-labs"'),
  ]);
  expect(preview.impact.names).toContainEqual(["zed", "ann"]);
  expect(sharedFiles(dir)).toEqual(before);

  const { change_id } = await load(content, { reviewed: preview.fingerprint });
  expect(["ann", "bob", "zed", "cho"].map(placed)).toEqual([
    ["Anna", "ceo", ""],
    ["Bob", "sales-lead", "sales"],
    ["zed", "ann", "R&D-labs"],
    ["小周", "ops-lead", "ops"],
  ]);
  await run(undoChange, { id: change_id });
  expect(read(dir, "org.toml").trim()).toBe(org.trim());
});

test("a department that only looks like another is pointed out, unless it replaces it", async () => {
  const { load } = importer();
  const notices = async (content) =>
    (await load(content, { dry_run: true })).notices.slice(1).map(({ message }) => message);
  expect(await notices("id,department\ncho,OPS")).toEqual([
    expect.stringContaining('"ops" and "OPS" will be separate'),
  ]);
  expect(await notices("id,department\ncho,OPS\nops-lead,OPS")).toEqual([]);
});

test("a column that the file lacks is left alone", async () => {
  const { load, placed } = importer();
  await load("id,department\nann,ops");
  expect(placed("ann")).toEqual(["Ann", "sales-lead", "ops"]);
});

test("a dash or N/A means none, and a name on two lines is joined", async () => {
  const { load, placed } = importer();
  await load('id,name,manager,department\nann,"Ann \nLee",N/A,-\nzed,Zed,無,—\nyan,Yan,-,n/a');
  expect(["ann", "zed", "yan"].map(placed)).toEqual([
    ["Ann Lee", "", ""],
    ["Zed", "", ""],
    ["Yan", "", ""],
  ]);
});

test("an id in another case is the same employee, and a new one is said to be lower-cased", async () => {
  const { load, placed, refused } = importer({ agents: [{ id: "ann" }, { id: "Old_Id" }] });
  const { notices } = await load("id,department\nANN,lab\nold_id,lab\nA001,lab");
  expect(notices.map(({ message }) => message)).toEqual([
    "3 rows: 1 new, 2 changed, 0 unchanged.",
    'New ids are saved in lower case: "A001" becomes a001.',
  ]);
  expect(["ann", "Old_Id", "a001"].map((id) => placed(id)[2])).toEqual(["lab", "lab", "lab"]);
  expect((await refused("id\nb1\nB1")).problems).toEqual(["Lines 2, 3 duplicate_id"]);
});

test.each([
  ["a heading", "id,manager\nAnn,", ["Line 2 invalid_id"]],
  ["an id that Excel took for a date", "id,name\n1-Mar,Mar", ["Line 2 invalid_id"]],
  ["a total", "id,name\nzed,Zed\nTotal,1", ["Line 3 invalid_id"]],
  ["a failed lookup", "id,name,department\nzed,#N/A,#REF!", ["Line 2 formula_error", "Line 2 formula_error"]],
  ["a manager changed in one column of two", "id,manager id,manager\nann,sales-lead,Chief", ["Line 2 managers_differ"]],
  ["two faults on one line", "id,manager\nno good,ghost", ["Line 2 unknown_agent", "Line 2 invalid_id"]],
])("%s is refused", async (_, content, problems) => {
  expect((await importer().refused(content)).problems).toEqual(problems);
});

test("an id whose zeros Excel dropped does not become a second employee", async () => {
  const { load, placed, refused } = importer({ agents: [{ id: "007" }] });
  expect((await refused("id,name\n7,Bond")).problems).toEqual(["Line 2 id_lost_zeros"]);
  await load("id,name\n007,Bond\n7,Seven");
  expect(placed("7")).toEqual(["Seven", "", ""]);
});

test("one refusal names every bad line", async () => {
  const { refused } = importer();
  const lines = [
    "Our staff",
    "id,name,manager,department",
    "alex-1,Alex,ceo,",
    "alex-2,Alex,ceo,",
    "",
    'tall,"Two\nlines\u0007",ceo,',
    "alex-1,Again,ceo,",
    "lost,Lost,ghost,",
    "torn,Torn,alex,",
    "hen,Hen,egg,",
    "egg,Egg,hen,",
    "Not An Id,X,ceo,",
    ",Nameless,ceo,",
    "cron,Cron,ceo,",
    "smith,Smith, John,ceo,sales",
    "bob,Bob",
    "fine,Fine,lost,",
    "ceo,Chief,intern,",
  ];
  const { status, message, problems } = await refused(lines.join("\r\n"));
  expect(problems).toEqual([
    "Lines 3, 8 duplicate_id",
    "Line 6 invalid_display_name",
    "Line 9 unknown_agent",
    "Line 10 ambiguous_name",
    "Lines 11, 12 cycle",
    "Line 13 invalid_id",
    "Line 14 missing_id",
    "Line 15 reserved_id",
    "Line 16 extra_cells",
    "Line 17 missing_cell",
    "Line 17 missing_cell",
    "Line 19 cycle",
  ]);
  expect(status).toBe(422);
  expect(message).toContain('Line 10: Check the manager. "alex" could mean alex-1, alex-2');
});

test("a chain that grows too long is put down to the line that moved it", async () => {
  const chain = Array.from({ length: 21 }, (_, index) => ({
    id: `n${index}`,
    reports_to: index ? `n${index - 1}` : "",
  }));
  const { refused } = importer({ agents: [...chain, { id: "top" }] });
  expect((await refused("id,manager\nn0,top")).problems).toEqual(["Line 2 chain_too_deep"]);
});

test.each([
  ["Big5", Buffer.concat([Buffer.from("id,name\nzed,"), Buffer.from([0xa4, 0x70, 0xa9, 0x50])]), "CSV UTF-8"],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "CSV UTF-8"],
  ["UTF-16 with no BOM", Buffer.from("id\nzed", "utf16le"), "CSV UTF-8"],
  ["empty", "", "no header row"],
  ["sent without its line breaks", "id,name,managerzed,Zed,ceo", "--data-binary"],
  ["headless", "zed,Zed,ceo,lab", "no header row"],
  ["without ids", "ID,HR-7\nName,Manager\nZed,ceo", "Line 2: the header has no id column"],
  ["doubly headed", "id,Manager,Reports To\nzed,ceo,ann", 'Line 1: the columns "Manager" and "Reports To" both mean'],
  ["badly quoted", 'id,name\nyan,Yan\nzed,"Zed\nxu,Xu', "Line 3: a quoted cell is not closed"],
  ["overlong", `id\n${"a\n".repeat(LIMITS.agents + 1)}`, "limit of 50,000"],
])("a file that is %s is refused with the cause", async (_, content, cause) => {
  expect((await importer().refused(content)).message).toContain(cause);
});

test("the id of a removed agent needs confirming", async () => {
  const { run, load, placed, refused } = importer();
  await run(removeAgent, { id: "bob", revision: (await run(getAgent, { id: "bob" })).revision });
  expect((await refused("id\nzed\nbob")).problems).toEqual(["Line 3 id_was_removed"]);
  await load("id\nzed\nbob", { reuse_id: true });
  expect(placed("bob")).toEqual(["bob", "", ""]);
});

test("only admins import", async () => {
  const { run } = importer();
  for (const actor of [AUDITOR, managerOf("ceo")]) {
    await expect(run(importCsv, { file: Buffer.from(CLEAN) }, actor)).rejects.toMatchObject({ code: "forbidden" });
  }
});

test("progress can be asked for while an import runs", async () => {
  const { context, run } = importer();
  const answers = [];
  await call(
    importCsv,
    { ...context, onProgress: () => answers.push(run(getImportProgress)) },
    { file: Buffer.from(CLEAN) },
  );
  expect(await Promise.all(answers)).toEqual([1, 2, 3].map((done) => ({ progress: { done, total: 3 } })));
  expect(await run(getImportProgress)).toEqual({ progress: null });
});

test("a second import of a file counts nothing as changed, though its department was reworded", async () => {
  const { load } = importer();
  const file = "id,department\nann,Customer Support\n";
  await load(file);
  expect((await load(file)).notices[0].message).toContain("0 changed, 1 unchanged");
});
