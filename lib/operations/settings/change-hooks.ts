import type { ChangeHooks } from "@/lib/changes/hooks";
import type { Notice } from "@/lib/changes/proposal";
import { number } from "@/lib/common/number";
import { count } from "@/lib/common/text";
import { defaultRunner, namedRunners } from "@/lib/home/runners";
import { settingsOf } from "@/lib/home/settings-file";
import { ofType, type OptionEdit, type RowEdit } from "@/lib/policy/edits";

export const settingsHooks: ChangeHooks = {
  // An agent made under such an id would get that runner's paths and variables.
  governs: ({ dir }) => ({
    agents: [...(settingsOf(dir).value?.agents ?? [])].flatMap(([id, { runner }]) => (runner ? [id] : [])),
  }),
  notices: ({ instance }, { edits }) => [
    ...ofType(edits, "option").flatMap((edit) => [...noticesOn(edit), ...lossOfSandbox(instance.dir, edit)]),
    ...inherited(instance.dir, ofType(edits, "row")),
  ],
};

/** The table outlives a removal, so that an undo finds it. */
function inherited(dir: string, rows: readonly RowEdit[]): Notice[] {
  const tables = settingsOf(dir).value?.agents;
  return rows
    .filter(({ id, after }) => after && tables?.has(id))
    .map(({ id }) => ({
      code: "settings_inherited",
      text: {
        en: `${id} gets the runner and the limit that the settings already have for that id.`,
        zh: `${id} 會沿用設定中這個 ID 既有的執行程式與上限。`,
      },
    }));
}

function lossOfSandbox(dir: string, { path: [table, agent, key], after }: OptionEdit): Notice[] {
  const settings = table === "agents" && key === "runner" && settingsOf(dir).value;
  if (!settings) return [];
  const runner =
    after === null ? defaultRunner(dir, settings) : namedRunners(dir, settings).find(({ name }) => name === after);
  if (runner?.kind !== "command" || runner.sandbox) return [];
  const text = {
    en: `The runner ${runner.name} has no sandbox. Runs of ${agent} will be able to read and change all that Orgate can.`,
    zh: `執行程式 ${runner.name} 沒有沙箱。${agent} 的工作將可以讀取與修改 Orgate 能存取的一切。`,
  };
  return [{ code: "runner_unconfined", text }];
}

function noticesOn({ path: [key, tool, part], before, after }: OptionEdit): Notice[] {
  if (key === "retention_days" && typeof after === "number" && after > 0) {
    const text = {
      en: `Finished work and logs older than ${count(after, "day")} will be deleted for good. An undo does not bring them back.`,
      zh: `超過 ${number(after)} 天的已完成工作與紀錄將被永久刪除，復原這項變更也無法找回。`,
    };
    return [{ code: "retention_deletes", text }];
  }
  if (key !== "tools" || part !== "action" || before === null) return [];
  const text = {
    en: `Policies on the action ${before} will no longer apply to the tool ${tool}.`,
    zh: `針對動作 ${before} 的權限政策將不再適用於工具 ${tool}。`,
  };
  return [{ code: "mapping_ends", text }];
}
