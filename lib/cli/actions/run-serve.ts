import { mkdtempSync, rmSync } from "node:fs";
import { isIPv6 } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { errorCode, systemCause } from "@/lib/files/system-error";
import { offerSetup } from "@/lib/operations/accounts/sign-in";
import { DashboardDidNotStart, startDashboardProcess } from "@/lib/server/dashboard-process";
import type { DashboardSide } from "@/lib/server/endpoint";
import { serve } from "@/lib/server/serve";
import type { ServeOptions } from "../commands/serve";
import { failure, keepHeapSmall, onStop, operatorContext } from "./operator";

export async function runServe(command: Command, { host, port, publicUrl, demo }: ServeOptions): Promise<void> {
  if (demo && command.optsWithGlobals().home) throw failure("--demo makes a home of its own, so it takes no --home.");
  keepHeapSmall();
  const dir = demo ? throwawayHome() : undefined;
  const { instance } = await operatorContext(command, { dir, mayCreate: true, publicUrl });
  const setupToken = await offerSetup(instance);
  const orders = { dir: instance.dir, publicUrl: publicUrl?.href, setupToken, loadSample: demo === true };

  const startDashboard = (): Promise<DashboardSide> =>
    startDashboardProcess({ ...orders, runSocket: instance.runSocket });
  const server = await serve(instance, host, port, startDashboard).catch((error: unknown) => {
    if (error instanceof DashboardDidNotStart) throw failure(`The dashboard did not start (${error.message}).`);
    const cannotListen = ["EADDRINUSE", "EADDRNOTAVAIL", "EACCES", "ENOTFOUND"].includes(errorCode(error) ?? "");
    throw cannotListen
      ? failure(`Cannot listen on ${host}:${port}: ${systemCause(error)}. Choose another --port or --host.`)
      : error;
  });
  onStop(() => server.close().finally(() => process.exit(0)));

  const reachableHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  const local = `http://${reachableHost}:${server.port}`;
  const lines = [`Orgate is running at ${local}`, `Home: ${instance.dir}${demo ? " (deleted on exit)" : ""}`];
  if (setupToken)
    lines.push(
      `Create the first admin (this link works once): ${publicUrl?.origin ?? local}/setup?token=${setupToken}`,
    );
  console.log(lines.join("\n"));
}

function throwawayHome(): string {
  const dir = mkdtempSync(join(tmpdir(), "orgate-demo-"));
  process.once("exit", () => rmSync(dir, { recursive: true, force: true }));
  return dir;
}
