import { mkdtempSync, rmSync } from "node:fs";
import { isIPv6 } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { catchUp } from "@/lib/changes/catch-up";
import { call } from "@/lib/core/operation";
import { errorCode, systemCause } from "@/lib/files/system-error";
import { offerSetup } from "@/lib/operations/accounts/sign-in";
import { loadSample } from "@/lib/operations/sample/load-sample";
import { serve } from "@/lib/server/serve";
import type { ServeOptions } from "../commands/serve";
import { failure, onStop, operatorContext } from "./operator";

export async function runServe(command: Command, { host, port, publicUrl, demo }: ServeOptions): Promise<void> {
  if (demo && command.optsWithGlobals().home) throw failure("--demo makes a home of its own, so it takes no --home.");
  // With memory to spare, V8 lets garbage reach several times the live heap before it collects any.
  setFlagsFromString("--heap-growing-percent=30");
  const dir = demo ? throwawayHome() : undefined;
  const context = await operatorContext(command, { dir, mayCreate: true, publicUrl });
  const { instance } = context;
  const setupToken = await offerSetup(instance);
  // A locked or read-only home must not keep the dashboard from opening; the server goes on trying.
  await catchUp(instance).catch((error: Error) => console.error(error.message));
  if (demo) await call(loadSample, context, {});

  const server = await serve(instance, host, port).catch((error: unknown) => {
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
