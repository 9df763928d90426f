import { ADMINS } from "../operation";
import { changeOperation } from "./change-operation";
import { orgSource, proposeRebuild } from "./rebuild-org";

export const restoreOrg = changeOperation({
  summary: "Replace a broken or deleted org.toml, keeping a copy of the broken one",
  roles: ADMINS,
  input: { source: orgSource.default("last_good") },
  plan: ({ runtime }, snapshot, { source }) => proposeRebuild(runtime, snapshot, source),
});
