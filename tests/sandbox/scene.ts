import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, linkSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { SECRET, temporaryFolder, write, writeHome } from "@/tests/support/home";
import { SMALL_ORG } from "@/tests/support/org";

const OWN_UID = process.getuid!();
export const USERS = [
  ...(OWN_UID === 0 ? [{ name: "root", uid: 0 }] : []),
  { name: "an ordinary user", uid: OWN_UID || 65534 },
];

const NODE = ".nvm/versions/node/v20/bin/node";
const ORGATE = ".npm-global/lib/node_modules/orgate";

let copies: string;
let starter: Uint8Array;
beforeAll(() => {
  copies = temporaryFolder();
  copyFileSync(process.execPath, join(copies, "node"));
  starter = buildSync({
    entryPoints: [join(import.meta.dirname, "start-run.ts")],
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    bundle: true,
    platform: "node",
    format: "esm",
    write: false,
  }).outputFiles[0]!.contents;
});
afterAll(() => rmSync(copies, { recursive: true }));

/** A made-up user, whose home holds keys, Node, Orgate and Orgate's home. */
export function scene(uid) {
  const root = realpathSync(temporaryFolder());
  onTestFinished(() => void execFileSync("sh", ["-c", 'chmod -R u+rwX "$0"; rm -rf "$0"', root]));
  chmodSync(root, 0o755);
  const user = join(root, "user");
  const home = writeHome(SMALL_ORG, join(user, ".duduclaw"));
  const [node, orgate] = [join(user, NODE), join(user, ORGATE)];
  for (const file of ["identity.key", "orgate/orgate.db", "orgate/settings.toml", "tool_calls.jsonl"])
    write(home, file, SECRET);
  for (const file of [".ssh/id_ed25519", ".config/gh/hosts.yml", ".bashrc"]) write(user, file, SECRET);
  write(home, "agents/cho/notes.md", SECRET);
  write(home, "shared/prices.csv", "tea,3\n");
  write(home, "agents/ann/.claude/settings.json", "{}");
  write(user, ".claude/settings.json", "{}");
  write(orgate, "package.json", "{}");
  write(orgate, "dist/start-run.mjs", starter);
  mkdirSync(dirname(node), { recursive: true });
  linkSync(join(copies, "node"), node);

  const PATH = `${dirname(node)}:${user}/.local/bin:/usr/bin:/bin:${dirname(process.execPath)}`;
  const env = { HOME: user, PATH, SERVER_SECRET: SECRET } as unknown as NodeJS.ProcessEnv;
  const asUser = uid === OWN_UID ? {} : { uid, gid: uid };

  function launch(program, args, variables = {}) {
    if (OWN_UID === 0) execFileSync("chown", ["-hR", `${uid}:${uid}`, root]);
    const child = spawn(program, args, { ...asUser, env: { ...env, ...variables }, cwd: join(home, "agents/ann") });
    onTestFinished(() => void child.kill("SIGKILL"));
    let stdout = "";
    child.stdout.on("data", (chunk) => (stdout += chunk));
    const ended = Promise.all([once(child, "close"), text(child.stderr)]).then(([[code], stderr]) => ({
      code,
      stdout,
      stderr,
    }));
    return { child, ended, said: () => stdout };
  }
  function start(script, { variables = {}, ...options }: Record<string, unknown> = {}) {
    const run = { home, agent: "ann", command: ["bash", "-c", script], ...options };
    return launch(node, [join(orgate, "dist/start-run.mjs"), JSON.stringify(run)], variables as object);
  }
  const run = (script, options?) => start(script, options).ended;

  /** Tries each script in turn, in one run, and names those that succeeded. */
  async function succeeding(scripts: Record<string, string>, options?) {
    const lines = Object.entries(scripts).map(
      ([name, script]) => `if (\n${script}\n) >&2; then echo ${JSON.stringify(name)}; fi`,
    );
    const script = lines.join("\n");
    const { code, stdout, stderr } = await (options?.sandbox === false
      ? launch("bash", ["-c", script]).ended
      : run(script, options));
    if (code !== 0) throw new Error(stderr);
    return stdout.split("\n").filter(Boolean);
  }

  async function listen(address) {
    const server = createServer((socket) => socket.on("error", () => {}).end("hello"));
    await once(server.listen(address), "listening");
    onTestFinished(() => void server.close());
    return server;
  }
  return { root, user, home, own: join(home, "agents/ann"), node, orgate, launch, start, run, succeeding, listen };
}

export const connectTo = (address) =>
  `python3 -c 'import socket; s = socket.socket(socket.AF_UNIX); s.connect("${address}"); assert s.recv(5) == b"hello"'`;
