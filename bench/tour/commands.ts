import { join } from "node:path";
import { replaceIn, write } from "@/tests/support/home";
import { orgate } from "@/tests/support/processes";
import { OTHER, REPORT, TOP, type Scene } from "./scene";

/** Every command that the help lists, such as `org show`. */
export function listCommands(dir: string, above: string[] = []): string[] {
  const listed = orgate(dir, [...above, "--help"])
    .stdout.split("Commands:")[1]
    ?.match(/(?<=^  )(?!help)[\w-]+/gm);
  if (!listed) return [above.join(" ")];
  return listed.flatMap((name) => (above.length === 0 ? listCommands(dir, [name]) : `${above[0]} ${name}`));
}

export async function operate({ command, dir }: Pick<Scene, "command" | "dir">): Promise<void> {
  await command("check", TOP, OTHER);
  for (const name of [
    "doctor --json",
    "org show",
    "org versions",
    "audit accept-loss",
    "audit verify",
    "dispatch --once",
    "recover list",
  ])
    await command(name);

  write(dir, "everyone.csv", (await command("org export")).replace(/Analyst 4\b[^,]*/, "Analyst"));
  await command("org import --yes", join(dir, "everyone.csv"));
  await command("team deploy --yes", "retail");
  replaceIn(dir, `agents/${OTHER}/agent.toml`, /department = .*/, 'department = "drifted"');
  await command("org sync --yes");
  write(dir, "org.toml", "broken");
  await command("org restore --yes");
  for (const name of ["agent connect", "agent disconnect"]) await command(name, REPORT);
  await command("run", REPORT, "--", "true");

  await command("token create", "--role", "auditor", "--name", "passing");
  await command("token revoke", /(\S+)\s+passing/.exec(await command("token list"))![1]!);
  const email = "operator@example.com";
  await command("user create", email, "--role", "auditor");
  await command("user set-role", email, "manager", "--agent", REPORT);
  await command("user list");
  for (const name of ["user reset-password", "user remove"]) await command(name, email);
}
