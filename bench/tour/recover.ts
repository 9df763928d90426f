import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@/lib/files/paths";
import { read, replaceIn, write } from "@/tests/support/home";
import { REPORT, type Scene } from "./scene";

/** An agent vanishes and comes back changed, another stays away, and config.toml is lost. */
export async function recover({ admin, command, dir, round }: Scene): Promise<void> {
  const byRoute = (choice: string, names: string[]): Promise<unknown> =>
    admin(`POST /api/recovery/${choice}`, { [choice === "accept" ? "files" : "agents"]: names });
  const byCommand = (choice: string, names: string[]): Promise<unknown> => command(`recover ${choice}`, ...names);

  for (const [index, choose] of (round === 0 ? [byRoute, byCommand] : [byRoute]).entries()) {
    const [back, gone] = [`back-${round}-${index}`, `gone-${round}-${index}`];
    for (const id of [back, gone]) await admin("POST /api/agents", { id, reports_to: REPORT, display_name: "Before" });
    renameSync(join(dir, "agents", back), join(dir, back));
    rmSync(join(dir, "agents", gone), { recursive: true });
    await choose("end", [gone]);
    replaceIn(dir, `${back}/agent.toml`, '"Before"', '"After"');
    renameSync(join(dir, back), join(dir, "agents", back));
    await choose("resume", [back]);

    const config = read(dir, FILES.config);
    rmSync(join(dir, FILES.config));
    await choose("accept", [FILES.config]);
    write(dir, FILES.config, config);
  }
}
