import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Instance } from "@/lib/core/instance";
import { FILES } from "@/lib/files/paths";
import { orThrow } from "@/lib/files/watched";
import { toolsOf } from "@/lib/home/agent-file";
import type { Home } from "@/lib/home/home";
import { settingsOf } from "@/lib/home/settings-file";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Edit, FieldEdit, FolderEdit, GuardrailEdit } from "@/lib/policy/edits";
import { entryKey } from "@/lib/policy/rules";
import { readGuardrails, type StoredGuardrail } from "@/lib/store/guardrails";
import { toJson } from "@/lib/toml/json";
import { valueAt } from "@/lib/toml/parse";
import { renderKey } from "@/lib/toml/render";

/** Names each edit whose `before` is not what the home holds now. Throws if a file that an edit needs is unreadable. */
export async function conflictsOf(instance: Instance, snapshot: Snapshot, edits: readonly Edit[]): Promise<string[]> {
  const guardrails = edits.some(({ type }) => type === "guardrail") ? await readGuardrails(instance.db) : [];
  return edits.filter((edit) => !stillStands(instance.home, snapshot, guardrails, edit)).map(subjectOf);
}

function stillStands(home: Home, snapshot: Snapshot, guardrails: readonly StoredGuardrail[], edit: Edit): boolean {
  switch (edit.type) {
    case "setting":
      return isDeepStrictEqual(snapshot.requireConfig()[edit.key], edit.before);
    case "pair": {
      const key = entryKey(edit.list, edit.entry);
      return snapshot.requireConfig()[edit.list].some((entry) => entryKey(edit.list, entry) === key) === edit.before;
    }
    case "field":
      return fieldValue(snapshot, edit) === edit.before;
    case "row":
      return isDeepStrictEqual(snapshot.requireOrg().rows.get(edit.id) ?? null, edit.before);
    case "folder":
      return folderStands(home, snapshot, edit);
    case "status":
      return orThrow(snapshot.profile(edit.id))?.status === edit.before;
    case "tools":
    case "mirror": {
      const profile = orThrow(snapshot.profile(edit.id));
      return (
        profile !== null &&
        isDeepStrictEqual(edit.type === "tools" ? toolsOf(profile, edit.field) : profile.mirror, edit.before)
      );
    }
    case "policies":
      return orThrow(home.policies.current()) === edit.before;
    case "guardrail":
      return isDeepStrictEqual(guardrails.find(({ id }) => id === guardrailId(edit)) ?? null, edit.before);
    case "option":
      return toJson(valueAt(orThrow(settingsOf(home.dir)).written, edit.path)) === edit.before;
    case "secret_option":
      throw new TypeError("A secret setting is only ever recorded.");
  }
}

/** A field as it is stored; undefined if there is nowhere to store it yet. */
export function fieldValue(snapshot: Snapshot, { id, field }: Pick<FieldEdit, "id" | "field">): string | undefined {
  if (field === "description") return orThrow(snapshot.descriptions()).get(id) ?? "";
  const inRow = snapshot.requireOrg().rows.get(id)?.[field];
  return field === "display_name" ? (inRow ?? orThrow(snapshot.profile(id))?.display_name) : inRow;
}

function folderStands(home: Home, snapshot: Snapshot, { id, before, trash }: FolderEdit): boolean {
  if (before) return snapshot.hasFolder(id) && snapshot.agent(id)?.display_name === (before.display_name || id);
  if (trash) return !snapshot.hasFolder(id) && existsSync(join(home.dir, FILES.trash, trash));
  return snapshot.profile(id).value === null;
}

function guardrailId({ before, after }: GuardrailEdit): number {
  return (before ?? after)!.id;
}

function subjectOf(edit: Edit): string {
  if (edit.type === "guardrail") return `guardrail ${guardrailId(edit)}`;
  if ("path" in edit) return `${FILES.settings}: ${renderKey(edit.path)}`;
  if (edit.type === "setting") return edit.key;
  if (edit.type === "pair") return `${edit.list} ${JSON.stringify(edit.entry)}`;
  if (edit.type === "policies") return FILES.policies;
  return "field" in edit ? `${edit.id}.${edit.field}` : edit.id;
}
