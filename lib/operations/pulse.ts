import { statSync } from "node:fs";
import { join } from "node:path";
import { noInput, operation, PEOPLE } from "@/lib/core/operation";
import { FILES } from "@/lib/files/paths";

export const getPulse = operation({
  route: "GET /api/pulse",
  summary: "A value per topic that changes when the topic does; open pages poll it",
  roles: PEOPLE,
  input: noInput,
  run: ({ instance }) => {
    const size = (file: string): number => statSync(join(instance.dir, file), { throwIfNoEntry: false })?.size ?? 0;
    return {
      org: instance.home.version(),
      store: instance.store.version(),
      audit: `${size(FILES.securityAudit)}.${size(FILES.toolCalls)}`,
    };
  },
});
