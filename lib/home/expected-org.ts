import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { renderKey } from "@/lib/toml/render";
import { readOrgFile, type OrgFile } from "./org-file";
import { isBlank, isCommentedOut, type ReadExpected } from "./outline";

const OUTLINES = { full: "every row has both keys", sparse: "some rows lack a key" };

type Memory = { wasSeeded(): boolean; hadRow(id: string): boolean };

/** Whole rows may go, since their agents are suspended one by one. A row that is cut in half would misplace its agent. */
export function expectedOrg({ wasSeeded, hadRow }: Memory): ReadExpected<OrgFile> {
  return (text, expected) => {
    const value = readOrgFile(text);
    if (isBlank(text)) {
      if (expected !== undefined && wasSeeded()) throw fileRefusals.org_missing();
      return { value };
    }
    const [id = "", key] = value.firstAbsentKey ?? [];
    if (
      key &&
      expected === OUTLINES.full &&
      hadRow(id) &&
      id === [...value.org.rows.keys()].at(-1) &&
      !isCommentedOut(text!, key)
    )
      throw fileRefusals.file_cut({ file: FILES.org, key: renderKey(["agents", id, key]) });
    return { value, outline: key ? OUTLINES.sparse : OUTLINES.full };
  };
}
