import type { Command } from "commander";

export function addDispatchCommand(_program: Command): void {}
