import type { Command } from "commander";

export function addOrgCommands(_program: Command, _org: Command): void {}
