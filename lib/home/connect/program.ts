import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { lazy } from "@/lib/common/collections";

/** The script behind the `orgate` command. An agent's shell may have another PATH, so settings name it in full. */
export const orgateScript = lazy(() => {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && folder !== "/") folder = dirname(folder);
  return join(realpathSync(folder), "dist/orgate.cjs");
});
