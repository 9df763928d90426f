import type { Command } from "commander";
import { acceptLostFiles, endAgentAccess, getRecovery, resumeAgents } from "@/lib/operations/recovery";
import { runAsOperator } from "./operator";
import { printable, printJson } from "./print";

export async function printRecovery(command: Command, json = false): Promise<void> {
  const recovery = await runAsOperator(command, getRecovery, {});
  if (json) return printJson(recovery);
  const lines = [...recovery.files, ...recovery.agents].map(({ message }) => printable(message));
  console.log(lines.join("\n") || "No file has vanished, and no agent is suspended.");
}

export async function runAccept(command: Command, files: string[]): Promise<void> {
  await runAsOperator(command, acceptLostFiles, { files });
  console.log(`Accepted the loss of ${files.join(", ")}.`);
}

export async function runResume(command: Command, agents: string[]): Promise<void> {
  await runAsOperator(command, resumeAgents, { agents });
  console.log(`Resumed ${agents.join(", ")}.`);
}

export async function runEnd(command: Command, agents: string[]): Promise<void> {
  await runAsOperator(command, endAgentAccess, { agents });
  console.log(`Ended the tokens, grants, schedules and work of ${agents.join(", ")}.`);
}
