import type { Command } from "commander";
import { quote } from "@/lib/common/text";
import { Home } from "@/lib/home/home";
import { outlineOf, type OutlineRow } from "@/lib/operations/chart/outline";
import { isFault } from "@/lib/policy/forest";
import { operatorHome } from "./operator";
import { printable, printJson } from "./print";

/** A chain can be thousands long, and indenting all of it would print gigabytes. */
const DEEPEST_INDENT = 30;

const FLAGS: Record<OutlineRow["flags"][number], (row: OutlineRow) => string> = {
  loop: ({ reports_to }) => `in a loop, reports to ${reports_to}`,
  orphan: ({ reports_to }) => `manager ${quote(reports_to)} is missing`,
  unregistered: () => "not in org.toml",
  second_root: () => "also at the top",
  short_lived_manager: ({ reports_to }) => `reports to short-lived ${reports_to}`,
  unreadable: () => "agent.toml is unreadable",
  drift: () => "agent.toml differs",
};

export function showOrg(command: Command, json = false): void {
  const rows = outlineOf(new Home(operatorHome(command)));
  if (json) return printJson({ agents: rows });
  const branches = branchesOf(rows);
  const lines = rows.map((row, index) => branches[index] + printable(describe(row)));
  const faulty = rows.some(({ flags }) => flags.some(isFault));
  const summary = `Agents: ${rows.length}.${faulty ? " orgate doctor explains each ! and how to mend it." : ""}`;
  console.log([...lines, ...(lines.length > 0 ? [""] : []), summary].join("\n"));
}

function describe(row: OutlineRow): string {
  const { id, display_name, department, flags } = row;
  const parts = [id, display_name !== id && display_name, department && `[${department}]`];
  return [...parts.filter(Boolean), ...flags.map((flag) => `! ${FLAGS[flag](row)}`)].join("  ");
}

/** The lines to the left of each row. Going backwards tells whether a sibling follows. */
function branchesOf(rows: readonly OutlineRow[]): string[] {
  const continues: boolean[] = [];
  const backwards = rows.toReversed().map(({ depth }) => {
    const level = Math.min(depth, DEEPEST_INDENT);
    let branch = "";
    for (let outer = 1; outer < level; outer++) branch += continues[outer] ? "│  " : "   ";
    if (level > 0) branch += continues[level] ? "├─ " : "└─ ";
    continues.length = level;
    continues[level] = true;
    return depth > level ? `${branch}(level ${depth}) ` : branch;
  });
  return backwards.reverse();
}
