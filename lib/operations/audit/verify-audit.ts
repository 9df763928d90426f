import * as z from "zod";
import { verifyChains, type ChainReport, type Checked } from "@/lib/audit/chain";
import { operation, OVERSEERS } from "@/lib/core/operation";
import { describeLosses, type DescribedLoss } from "./losses";

/** With `from`, it answers with the files that it has checked after this long, so that its caller can show progress. */
const ANSWER_WITHIN_MS = 200;

export type Verification = {
  /** Of the files in this reply. */
  intact: boolean;
  files: ChainReport[];
  /** Only in the last reply. */
  losses: DescribedLoss[];
  /** The `from` that goes on from here; null at the end. */
  next: string | null;
  /** The share of the logs checked so far, from 0 to 1. */
  progress: number;
};

const cursor = z
  .string()
  .regex(/^(start|\d\.\d+\.[\da-f]{64})$/, "Expected `start`, or the `next` of an earlier reply");

function checkedAt(from = "start"): Checked | undefined {
  const [log, file, hash] = from.split(".");
  return hash ? { log: Number(log), file: Number(file), hash } : undefined;
}

export const verifyAudit = operation({
  route: "GET /api/audit/verify",
  summary: "Check the hash chain of every audit log, rotated ones included, and that no rows are gone",
  roles: OVERSEERS,
  input: z.strictObject({ from: cursor.optional() }),
  async run({ instance: { dir }, t }, { from }): Promise<Verification> {
    const deadline = from ? performance.now() + ANSWER_WITHIN_MS : Infinity;
    const files: ChainReport[] = [];
    const areWhole = (): boolean => files.every(({ break_count, damage }) => break_count === 0 && !damage);
    for await (const { report, checked, progress } of verifyChains(dir, checkedAt(from))) {
      files.unshift(report);
      const next = `${checked.log}.${checked.file}.${checked.hash}`;
      if (progress < 1 && performance.now() > deadline)
        return { intact: areWhole(), files, losses: [], next, progress };
    }
    const losses = describeLosses(dir, t);
    return { intact: losses.length === 0 && areWhole(), files, losses, next: null, progress: 1 };
  },
});
