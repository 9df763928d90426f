import { verifyChains, type ChainReport } from "@/lib/audit/chain";
import { LOGS } from "@/lib/audit/lines";
import { noInput, operation, OVERSEERS } from "@/lib/core/operation";
import { describeLosses, type DescribedLoss } from "./losses";

export const verifyAudit = operation({
  route: "GET /api/audit/verify",
  summary: "Check the hash chain of every audit log, rotated ones included, and that no rows are gone",
  roles: OVERSEERS,
  input: noInput,
  async run({ instance: { dir }, t }): Promise<{ intact: boolean; files: ChainReport[]; losses: DescribedLoss[] }> {
    const files: ChainReport[] = [];
    for (const log of LOGS) files.push(...(await verifyChains(dir, log)));
    const losses = describeLosses(dir, t);
    const intact = losses.length === 0 && files.every(({ break_count, damage }) => break_count === 0 && !damage);
    return { intact, files, losses };
  },
});
