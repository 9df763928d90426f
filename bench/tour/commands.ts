import { join } from "node:path";
import { replaceIn, write } from "@/tests/support/home";
import { OTHER, REPORT, TOP, type Scene } from "./scene";

/** `mcp` and `hook` have benchmarks of their own. */
export async function operate({ command, dir }: Pick<Scene, "command" | "dir">): Promise<void> {
  await command("check", TOP, OTHER);
  for (const name of ["doctor --json", "org show", "audit verify", "dispatch --once"]) await command(name);

  write(dir, "everyone.csv", (await command("org export")).replace(/Reviewer 1\b[^,]*/, "Reviewer"));
  await command("org import --yes", join(dir, "everyone.csv"));
  await command("team deploy --yes", "retail");
  replaceIn(dir, `agents/${OTHER}/agent.toml`, /department = .*/, 'department = "drifted"');
  await command("org sync --yes");
  write(dir, "org.toml", "broken");
  await command("org restore --yes");
  await command("agent connect", REPORT);

  await command("token create", "--role", "auditor", "--name", "passing");
  await command("token revoke", /(\S+)\s+passing/.exec(await command("token list"))![1]!);
  const email = "operator@example.com";
  await command("user create", email, "--role", "auditor");
  await command("user list");
  for (const name of ["user reset-password", "user remove"]) await command(name, email);
}
