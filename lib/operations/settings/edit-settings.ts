import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { defineRefusals, Refusal } from "@/lib/common/refusal";
import { storableText } from "@/lib/common/storable-text";
import { ADMINS } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { FILES } from "@/lib/files/paths";
import { unresolvedName } from "@/lib/home/resolve-name";
import { fieldAt } from "@/lib/home/setting-fields";
import type { Snapshot } from "@/lib/home/snapshot";
import type { OptionEdit } from "@/lib/policy/edits";
import { renderKey } from "@/lib/toml/render";
import { describeSettings } from "./get-settings";

const settingsRefusals = defineRefusals({
  unknown_setting: ({ key }: { key: string }) => ({
    status: 422,
    en: `There is no setting ${key}.`,
    zh: `沒有 ${key} 這項設定。`,
  }),
  edited_by_hand: ({ key }: { key: string }) => ({
    status: 422,
    en: `${key} can be changed only by editing ${FILES.settings} on the server, since it decides what runs there.`,
    zh: `${key} 會決定伺服器上執行什麼程式，因此只能在伺服器上直接編輯 ${FILES.settings}。`,
  }),
});

const MOST_CHANGES = 1000;

const change = z.strictObject({
  /** Such as `["retention_days"]` or `["tools", "crm_search", "action"]`. */
  path: z.array(storableText.min(1).max(256)).min(1).max(3),
  /** Null takes the key out, so that its default holds. */
  value: z.union([z.number(), z.boolean(), storableText.trim().max(256), z.null()]),
});

export const editSettings = changeOperation({
  route: "PATCH /api/settings",
  summary: "Set or take out keys of orgate/settings.toml, apart from those that define a runner",
  roles: ADMINS,
  input: {
    revision: z.string(),
    changes: z
      .array(change)
      .max(MOST_CHANGES)
      .refine((all) => new Set(all.map(({ path }) => JSON.stringify(path))).size === all.length, "Name each key once"),
  },
  plan({ instance }, snapshot, { revision, changes }) {
    const current = describeSettings(instance.dir);
    if (revision !== current.revision) throw refusals.stale_revision({ current });
    const written = new Map(current.values.map(({ path, value }) => [renderKey(path), value]));
    const edits = changes.map(({ path, value }): OptionEdit => {
      requireEditable(path);
      return { type: "option", path, before: written.get(renderKey(path)) ?? null, after: value };
    });
    for (const edit of edits) requireAgent(snapshot, edit);
    return { action: "edit_settings", edits };
  },
  reply: ({ instance }) => describeSettings(instance.dir),
});

function requireEditable(path: string[]): void {
  const field = fieldAt(path);
  if (!field) throw settingsRefusals.unknown_setting({ key: renderKey(path) });
  if (field.kind === "secret") throw settingsRefusals.edited_by_hand({ key: renderKey(path) });
}

/** A limit under a mistyped id would hold for nobody. */
function requireAgent(snapshot: Snapshot, { path: [table, name], before, after }: OptionEdit): void {
  if (table !== "agents" || before !== null || after === null || snapshot.has(name!)) return;
  const { code, text } = unresolvedName(name!, []);
  throw new Refusal(code, 422, text, { name, matches: [] });
}
