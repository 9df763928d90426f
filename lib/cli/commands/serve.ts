import { InvalidArgumentError, type Command } from "commander";

export type ServeOptions = { port: number; host: string; publicUrl?: URL; demo?: boolean };

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run the dashboard, the API, MCP over HTTP and the dispatcher")
    .option("--port <number>", "the port to listen on; 0 picks a free one", parsePort, 4700)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "where browsers reach it, if by a name or through a proxy", parseUrl)
    .option("--demo", "use a sample company in a throwaway home")
    .action(async (options: ServeOptions, command: Command) =>
      (await import("../actions/run-serve")).runServe(command, options),
    );
  program
    .command("serve-dashboard", { hidden: true })
    .action(async (_: object, command: Command) => (await import("../actions/run-dashboard")).runDashboard(command));
}

function parsePort(typed: string): number {
  if (!/^\d+$/.test(typed) || Number(typed) > 65_535) throw new InvalidArgumentError("Use a number from 0 to 65535.");
  return Number(typed);
}

function parseUrl(typed: string): URL {
  if (!URL.canParse(typed) || !/^https?:\/\/[^/]+\/?$/.test(typed))
    throw new InvalidArgumentError("Use the form https://orgate.example.com, with no path.");
  return new URL(typed);
}
