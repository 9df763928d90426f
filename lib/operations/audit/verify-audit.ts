import { verifyChain, type ChainReport } from "@/lib/home/audit-chain";
import { filesOf, LOGS } from "@/lib/home/audit-files";
import { noInput, operation, OVERSEERS } from "../operation";

export const verifyAudit = operation({
  summary: "Check the hash chain of every audit log, rotated ones included",
  roles: OVERSEERS,
  input: noInput,
  async run({ runtime: { dir } }): Promise<{ intact: boolean; files: ChainReport[] }> {
    const files: ChainReport[] = [];
    for (const log of LOGS) for (const file of filesOf(dir, log)) files.push(await verifyChain(dir, log, file));
    return { intact: files.every(({ break_count }) => break_count === 0), files };
  },
});
