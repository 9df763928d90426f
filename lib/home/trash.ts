import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "@/lib/common/collections";
import { FILES } from "@/lib/files/paths";

/** Where a removed agent's folder is kept. DuDuClaw names its own the same way: the id, then `_` and a time. */
export function trashName(id: string): string {
  return `${id}_${new Date().toISOString().replaceAll(/\D/g, "")}`;
}

/** The folders in the trash by the id that they had, oldest first. */
export function trashById(dir: string): Map<string, string[]> {
  const trash = join(dir, FILES.trash);
  return groupBy(existsSync(trash) ? readdirSync(trash).sort() : [], (name) => name.replace(/_\d{8}[\dT_-]*Z?$/, ""));
}
