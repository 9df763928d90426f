import { existsSync } from "node:fs";
import { join } from "node:path";
import { lazy } from "@/lib/common/collections";
import { FILES } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { attempt } from "@/lib/files/watched";
import { readAgentFile } from "@/lib/home/agent-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { trashById } from "@/lib/home/trash";
import type { Edit, FolderEdit } from "@/lib/policy/edits";
import { historyRefusals } from "./refusals";

/**
 * Says where in the trash each returning folder lies. One that is not there refuses the undo:
 * a folder made anew would have lost its instructions and, worse, the limits on its tools.
 */
export function withFoldersFromTrash(dir: string, snapshot: Snapshot, edits: readonly Edit[]): Edit[] {
  const trash = join(dir, FILES.trash);
  const byId = lazy(() => trashById(dir));

  function locate({ id, after, trash: recorded }: FolderEdit): string | undefined {
    if (recorded && existsSync(join(trash, recorded))) return recorded;
    // Another program put it there. An earlier agent may have had the same id, so the name must match too.
    return byId()
      .get(id)
      ?.findLast((name) => {
        const file = `${FILES.trash}/${name}/agent.toml`;
        const profile = attempt(() => readAgentFile(file, readText(dir, file) ?? "")).value;
        return (snapshot.org?.rows.get(id)?.display_name || profile?.display_name || id) === after?.display_name;
      });
  }

  return edits.map((edit) => {
    if (edit.type !== "folder" || !edit.after) return edit;
    // A folder that is back already is a conflict, which the pipeline names.
    if (snapshot.hasFolder(edit.id)) return { ...edit, trash: edit.trash ?? edit.id };
    const found = locate(edit);
    if (!found) throw historyRefusals.folder_gone({ agent: edit.id });
    return { ...edit, trash: found };
  });
}
