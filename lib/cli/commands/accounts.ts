import { randomBytes } from "node:crypto";
import type { Command } from "commander";
import { runAsOperator } from "../actions/operator";
import { printTable } from "../actions/print";

const accounts = (): Promise<typeof import("@/lib/operations/accounts")> => import("@/lib/operations/accounts");

export function addAccountCommands(program: Command): void {
  addTokenCommands(program.command("token").description("create, list and revoke API tokens"));
  addUserCommands(program.command("user").description("manage the accounts that sign in"));
}

const splitAtCommas = (values?: string[]): string[] | undefined => values?.flatMap((value) => value.split(","));

function addTokenCommands(token: Command): void {
  token
    .command("create")
    .description("print a new token; it is stored hashed and never shown again")
    .requiredOption("--role <role>", "admin, auditor, manager, agent or service")
    .option("--agent <id>", "the agent that a manager or agent token is bound to")
    .option("--scope <scope...>", "for a service token: decide (the default), webhook or a2a")
    .option("--reach <id...>", "for the a2a scope: the agents that it may send to, or '*'; by default the main one")
    .option("--name <name>", "how the history and the audit log show it")
    .action(async ({ scope, reach, ...options }: { scope?: string[]; reach?: string[] }, command: Command) => {
      const input = { ...options, scopes: splitAtCommas(scope), reaches: splitAtCommas(reach) };
      console.log((await runAsOperator(command, (await accounts()).createToken, input, { mayCreate: true })).token);
    });
  token
    .command("list")
    .description("list tokens, without their secrets")
    .action(async (_, command: Command) => {
      const { items } = await runAsOperator(command, (await accounts()).listTokens);
      const people = (await runAsOperator(command, (await accounts()).listAccounts)).items;
      const rows = items.map((item) => [
        item.id,
        item.name,
        item.role,
        item.agent ??
          item.scopes.map((scope) => (scope === "a2a" ? `a2a(${item.reaches.join(",")})` : scope)).join(","),
        item.revoked_at ? "revoked" : "active",
        people.find(({ id }) => id === item.owner)?.email ?? "",
      ]);
      printTable([["ID", "NAME", "ROLE", "FOR", "STATE", "OWNER"], ...rows]);
    });
  token
    .command("revoke <id>")
    .description("revoke a token")
    .action(async (id: string, _, command: Command) => {
      await runAsOperator(command, (await accounts()).revokeToken, { id });
    });
}

// Passwords are made here rather than typed, so that none ends up in a shell's history.
const randomPassword = (): string => randomBytes(15).toString("base64url");

function addUserCommands(user: Command): void {
  user
    .command("list")
    .description("list accounts")
    .action(async (_, command: Command) => {
      const { items } = await runAsOperator(command, (await accounts()).listAccounts);
      printTable([
        ["EMAIL", "NAME", "ROLE", "AGENT"],
        ...items.map(({ email, name, role, agent }) => [email, name, role, agent ?? ""]),
      ]);
    });
  user
    .command("create <email>")
    .description("create an account, and print its password")
    .requiredOption("--role <role>", "admin, auditor or manager")
    .option("--agent <id>", "the agent that a manager is bound to")
    .action(async (email: string, options: object, command: Command) => {
      const password = randomPassword();
      await runAsOperator(
        command,
        (await accounts()).createAccount,
        { ...options, email, password },
        { mayCreate: true },
      );
      console.log(password);
    });
  user
    .command("reset-password <email>")
    .description("print a new password for an account, and sign it out everywhere")
    .action(async (id: string, _, command: Command) => {
      const password = randomPassword();
      await runAsOperator(command, (await accounts()).updateAccount, { id, password });
      console.log(password);
    });
  user
    .command("set-role <email> <role>")
    .description("make an account an admin, an auditor or a manager; a demotion revokes its tokens")
    .option("--agent <id>", "the agent that a manager is bound to")
    .option(...TOKENS_TO)
    .action(
      async (
        id: string,
        role: string,
        { agent, tokensTo }: { agent?: string; tokensTo?: string },
        command: Command,
      ) => {
        printTokens(
          await runAsOperator(command, (await accounts()).updateAccount, { id, role, agent, tokens_to: tokensTo }),
        );
      },
    );
  user
    .command("remove <email>")
    .description("remove an account, and revoke its tokens")
    .option(...TOKENS_TO)
    .action(async (id: string, { tokensTo }: { tokensTo?: string }, command: Command) => {
      printTokens(await runAsOperator(command, (await accounts()).removeAccount, { id, tokens_to: tokensTo }));
    });
}

const TOKENS_TO = ["--tokens-to <email>", "the admin who takes over its tokens, which then keep working"] as const;

function printTokens(released: { tokens_revoked: string[]; tokens_taken_over: string[] }): void {
  for (const id of released.tokens_revoked) console.log(`Token ${id} is revoked.`);
  for (const id of released.tokens_taken_over) console.log(`Token ${id} is taken over.`);
}
