import { noInput, operation, OVERSEERS } from "@/lib/core/operation";
import { describeSuspension } from "@/lib/home/suspension";
import { lostFiles, suspendedAgents, type Suspended } from "./losses";

export type Recovery = {
  files: { file: string; message: string }[];
  agents: (Suspended & { message: string })[];
};

export const getRecovery = operation({
  route: "GET /api/recovery",
  summary: "The files that have vanished, and the agents that are suspended because they disappeared",
  roles: OVERSEERS,
  input: noInput,
  run({ instance: { home }, t }): Recovery {
    const snapshot = home.snapshot();
    return {
      files: lostFiles(home, snapshot).map(({ file, problem }) => ({ file, message: t(problem.text) })),
      agents: suspendedAgents(snapshot).map((one) => ({ ...one, message: t(describeSuspension(one.id, one.cause)) })),
    };
  },
});
