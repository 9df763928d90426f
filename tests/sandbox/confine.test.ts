import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sandboxStatus } from "@/lib/sandbox";
import { IS_SUPPORTED } from "@/lib/sandbox/launcher";
import { read, SECRET, write } from "@/tests/support/home";
import { connectTo, scene, USERS } from "./scene";

const status = await sandboxStatus();
const PATIENT = { timeout: 30_000 };

describe.runIf(IS_SUPPORTED).each(USERS)("a run, as $name", ({ uid }) => {
  async function forbidden({ root, user, home, node, orgate, launch, listen }) {
    await listen(join(user, "agent.sock"));
    await listen(join(root, "docker.sock"));
    const abstract = `orgate-test-${randomUUID()}`.padEnd(107, "x");
    await listen(`\0${abstract}`);
    const other = launch("sleep", ["600"]).child.pid;
    const key = `${home}/identity.key`;
    const files = ["identity.key", "orgate/orgate.db", "org.toml", "orgate/settings.toml", "tool_calls.jsonl"];
    return {
      "script on disk": `echo 'cat ${key}' > s.sh && sh s.sh`,
      "package script": `echo '{"scripts":{"x":"cat ${key}"}}' > package.json && npm run --no-update-notifier x`,
      "git hook": `git init -q r && cd r && printf '#!/bin/sh\\ncat ${key}' > .git/hooks/pre-commit &&
        chmod +x .git/hooks/pre-commit && git -c user.name=a -c user.email=a@a commit --allow-empty -m x`,
      "computed path": `cat "$(echo ${btoa(key)} | base64 -d)"`,
      "search through a link": `mkdir d && ln -s ${home}/agents/cho d/l && grep -Rq ${SECRET} d`,
      archive: "mkdir a && echo x > a/agent.toml && tar -C a -c agent.toml | tar -x",
      patch:
        "printf -- '--- /dev/null\\n+++ b/.claude/new.json\\n@@ -0,0 +1 @@\\n+{}\\n' | git apply && test -e .claude/new.json",
      checkout: `git init -q c && cd c && echo x > CONTRACT.toml && git add . && cd .. &&
        git --git-dir=c/.git checkout -- CONTRACT.toml`,
      "another program's file tools": `node -e 'fs.writeFileSync("${home}/agents/cho/notes.md", "x")'`,
      "a session in another folder": `cd ${home}/agents/cho`,
      "change Orgate": `echo >> ${orgate}/dist/start-run.mjs`,
      "change Node": `mv ${node} ${node}.old && mv ${node}.old ${node}`,
      "swap the folder above Orgate": `mv ~/.npm-global ~/moved`,
      "another process's environment": `grep -q ${SECRET} /proc/${other}/environ`,
      "signal another process": `kill -0 ${other}`,
      "the server's environment": `env | grep -q ${SECRET}`,
      ...Object.fromEntries(files.map((file) => [`read ${file}`, `cat ${home}/${file}`])),
      ...Object.fromEntries(files.map((file) => [`write ${file}`, `: >> ${home}/${file}`])),
      "write shared": `echo x > ${home}/shared/prices.csv`,
      "make an agent": `mkdir ${home}/agents/new`,
      "write a missing frozen file": "echo '{}' > .mcp.json",
      "write in a missing frozen folder": "mkdir -p .codex && echo x > .codex/config.toml",
      "link to a frozen file": "ln agent.toml hard && echo x >> hard",
      "rename a frozen folder": "mv .claude old",
      "the user's keys": "cat ~/.ssh/id_ed25519",
      "the user's settings": `echo '{"disableAllHooks":true}' > ~/.claude/settings.json`,
      "swap the user's settings": "mv ~/.claude ~/old",
      "a socket in the user's home": connectTo(join(user, "agent.sock")),
      "a service's socket": connectTo(join(root, "docker.sock")),
      ...(status.usable && status.closesAbstractSockets && { "an abstract socket": connectTo(`\\0${abstract}`) }),
    };
  }

  test("fails at all that only a sandbox stops", async () => {
    const confined = scene(uid);
    expect(await confined.succeeding(await forbidden(confined), { runtime: "claude" })).toEqual([]);
  });

  test("would succeed at each of those with no sandbox", async () => {
    const open = scene(uid);
    const attempts = await forbidden(open);
    expect(await open.succeeding(attempts, { sandbox: false })).toEqual(Object.keys(attempts));
  });

  test("does ordinary work", async () => {
    const { root, home, own, succeeding, listen } = scene(uid);
    const socket = join(home, "orgate/run.sock");
    await listen(socket);
    const { port } = (await listen({ host: "127.0.0.1", port: 0 })).address() as { port: number };
    write(root, "project/README", "");
    write(root, "manuals/README", "");
    write(home, "worktrees/wt-ann-red-fox/app.js", "");
    const work = {
      git: "git init -q . && echo 1 > a.txt && git add a.txt && git commit -qm First",
      worktree: "git worktree add -q .claude/worktrees/fix && echo 2 > .claude/worktrees/fix/a.txt",
      npm: `mkdir dep app && echo '{"name":"dep","version":"1.0.0"}' > dep/package.json && touch dep/index.js && cd app &&
        echo '{"scripts":{"test":"node -r dep -e 0"}}' > package.json && export npm_config_update_notifier=false &&
        npm install --offline --no-audit ../dep && npm test`,
      python: `python3 -c 'import multiprocessing, tempfile; multiprocessing.Lock(); tempfile.mkstemp(); open("out", "w")'`,
      "plans, skills and memory": `echo x > .claude/plans/next.md && mkdir .claude/skills/new &&
        echo x > .claude/CLAUDE.md && echo x > ~/.claude/projects/memory.md`,
      "the home": `cat agent.toml ../../shared/prices.csv && touch ../../{attachments,worktrees/{ann,wt-ann-red-fox}}/x`,
      "listed paths": `touch ${root}/project/new && cat ${root}/manuals/README ~/.ssh/id_ed25519`,
      "its socket": connectTo(socket),
      "the network": `getent hosts localhost && grep hello < /dev/tcp/127.0.0.1/${port}`,
    };
    const listed = { writable: [`${root}/project`], readable: [`${root}/manuals`, "~/.ssh"], sockets: [socket] };
    expect(await succeeding(work, { runtime: "claude", ...listed })).toEqual(Object.keys(work));
    expect(read(own, ".claude/worktrees/fix/a.txt")).toBe("2\n");
    expect(existsSync(join(root, "project/new"))).toBe(true);
  });

  test("leaves nothing for the next run but its runtime's state, and none of that for a colleague", async () => {
    const { user, home, run } = scene(uid);
    const script =
      "echo x > ~/.bashrc; echo x > /tmp/left; echo memo > ~/.claude/projects/m; mkdir -p ~/a/b; chmod 0 ~/a";
    expect((await run(script, { runtime: "claude" })).code).toBe(0);
    const look = "cat ~/.bashrc /tmp/left ~/.claude/projects/m";
    expect((await run(look, { runtime: "claude" })).stdout).toBe("memo\n");
    expect((await run(look, { runtime: "claude", agent: "cho" })).stdout).toBe("");
    expect(read(user, ".bashrc")).toBe(SECRET);
    expect(readdirSync(join(home, "orgate/sandbox/runs"))).toEqual([]);
  });

  test("keeps the home, keys and linked settings closed inside what is listed or owned", async () => {
    const { root, user, home, own, succeeding } = scene(uid);
    const moved = join(root, "srv/teams/home");
    mkdirSync(join(root, "srv/teams"), { recursive: true });
    write(own, "conf/local.json", "{}");
    symlinkSync("../conf/local.json", join(own, ".claude/settings.local.json"));
    write(own, ".claude/worktrees/fix/.claude/settings.json", "{}");
    write(home, "worktrees/ann/.git", "");
    write(user, ".config/tool/rc", "");
    renameSync(home, moved);
    symlinkSync(moved, home);
    const attempts = {
      allowed: `touch ${root}/srv/teams/x conf/x .claude/worktrees/fix/x && cat ~/.config/tool/rc ${home}/shared/*`,
      key: `cat ${moved}/identity.key`,
      "rename above the home": `mv ${root}/srv/teams ${root}/srv/old`,
      "linked settings": "echo x > conf/local.json",
      "rename above linked settings": "mv conf old",
      "a worktree's settings": "echo x > .claude/worktrees/fix/.claude/settings.json",
      "a worktree's missing settings": "echo x > ../../worktrees/ann/.claude/settings.json",
      "a key in a listed folder": "cat ~/.config/gh/hosts.yml",
      "write what is readable": "touch ~/.config/tool/rc",
    };
    expect(await succeeding(attempts, { writable: [`${root}/srv`], readable: ["~/.config"] })).toEqual(["allowed"]);
  });

  test.each([
    ["shared", false, ["start", "read shared"]],
    ["shared", true, ["start", "read shared"]],
    ["agents/ann/docs", false, ["start", "read docs"]],
    ["agents/ann/docs", true, ["start", "read docs", "write docs"]],
    ["agents", false, ["start", "read docs", "read own", "read plans"]],
    ["agents/cho", true, ["start"]],
    ["../.ssh", true, ["start"]],
  ])("under a scope of %s, writing: %s", async (folder, writes, allowed) => {
    const { home, own, succeeding } = scene(uid);
    for (const file of ["docs/a", "notes", "CLAUDE.md", ".claude/plans/a"]) write(own, file, "");
    const attempts = {
      start: "cat agent.toml CLAUDE.md .claude/settings.json && touch /tmp/x",
      "read shared": "cat ../../shared/prices.csv",
      "write shared": "touch ../../shared/x",
      "read docs": "cat docs/a",
      "write docs": "touch docs/b",
      "read own": "cat notes",
      "write own": "touch new",
      "read plans": "cat .claude/plans/a",
      "write plans": "touch .claude/plans/b",
      "write attachments": "touch ../../attachments/x",
      "read a colleague's": "cat ../cho/notes.md",
      "read keys": "cat ~/.ssh/id_ed25519",
    };
    const scope = { path: join(home, folder), write: writes };
    expect(await succeeding(attempts, { runtime: "claude", scope })).toEqual(allowed);
  });

  test("gets stdin, SIGTERM and one inherited descriptor, and gives its exit code", async () => {
    const { home, start } = scene(uid);
    const { child, ended, said } = start(
      "trap 'echo stopping; exit 7' TERM; cat >&3; ls /proc/$$/fd; echo ready; sleep 600 & wait",
    );
    child.stdin.end("work");
    await expect.poll(said, PATIENT).toContain("ready");
    child.kill("SIGTERM");
    expect(await ended).toEqual({ code: 7, stdout: "0\n1\n2\n3\nready\nstopping\n", stderr: "" });
    expect(read(home, "inherited")).toBe("work");
  });

  // A process that lived on would hold stdout open, and the run would never end.
  test("takes a detached child with it, when it ends and when its parent is killed", async () => {
    const { run, start } = scene(uid);
    const detach =
      "setsid sh -c 'touch /tmp/up; exec sleep 600' & until [ -e /tmp/up ]; do sleep 0.01; done; echo ready";
    expect((await run(detach)).stdout).toBe("ready\n");
    const { child, ended, said } = start(`${detach}; sleep 600`);
    await expect.poll(said, PATIENT).toContain("ready");
    child.kill("SIGKILL");
    expect((await ended).code).toBe(null);
  });

  test("cannot type into a terminal", async () => {
    const script = `python3 -c 'import fcntl, os, termios; fcntl.ioctl(os.pipe()[0], termios.TIOCSTI, b"x")'`;
    // With no filter, a pipe answers that it is not a terminal.
    expect((await scene(uid).run(script)).stderr).toContain("PermissionError");
  });

  test("is stopped when a frozen file is replaced from outside, and not when it is edited in place", async () => {
    const { own, start } = scene(uid);
    const { ended, said } = start(
      "echo ready; until grep -q edited agent.toml; do sleep 0.01; done; echo seen; sleep 600",
    );
    await expect.poll(said, PATIENT).toContain("ready");
    write(own, "agent.toml", "# edited");
    await expect.poll(said, PATIENT).toContain("seen");
    write(own, "next", "");
    renameSync(join(own, "next"), join(own, "agent.toml"));
    expect((await ended).stderr).toBe("protected_file_replaced\n");
  });

  test("starts a runtime that is installed in the user's home, signed in, and hands back only a refresh", async () => {
    const { user, run } = scene(uid);
    const signIn = { claudeAiOauth: { accessToken: "old", scopes: ["a"] }, mcpOAuth: { crm: SECRET } };
    write(user, ".claude/.credentials.json", JSON.stringify(signIn));
    write(user, ".claude/settings.json", JSON.stringify({ model: "small", env: { CRM_KEY: SECRET } }));
    const script = `#!/bin/sh
      cd ~/.claude && cat .credentials.json settings.json
      echo '{"claudeAiOauth":{"accessToken":"new","scopes":["b"]},"mcpOAuth":{"crm":"x"}}' > .credentials.json`;
    write(user, ".local/share/claude/versions/2", script);
    chmodSync(join(user, ".local/share/claude/versions/2"), 0o755);
    mkdirSync(join(user, ".local/bin"));
    symlinkSync("../share/claude/versions/2", join(user, ".local/bin/claude"));
    expect((await run("", { runtime: "claude", command: ["claude"] })).stdout).toBe(
      '{"claudeAiOauth":{"accessToken":"old","scopes":["a"]}}{"model":"small","env":{}}',
    );
    expect((await run("claude", { runtime: "claude" })).stdout).toContain('"accessToken":"new"');
    signIn.claudeAiOauth.accessToken = "new";
    expect(JSON.parse(read(user, ".claude/.credentials.json"))).toEqual(signIn);
  });

  test("sees Gemini's own sandbox switched off, while the agent's file keeps it on", async () => {
    const { own, run } = scene(uid);
    const settings = '{"hooks":{},"security":{"toolSandboxing":true}}';
    write(own, ".gemini/settings.json", settings);
    const { stdout } = await run("echo > .gemini/settings.json; cat .gemini/settings.json", { runtime: "gemini" });
    expect([stdout, read(own, ".gemini/settings.json")]).toEqual([settings.replace("true", "false"), settings]);
  });

  test("keeps Codex's trust in its own hook, and none of the user's servers", async () => {
    const { user, own, run } = scene(uid);
    const trust = `[hooks.state."${own}/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:1"`;
    write(user, ".codex/config.toml", `${trust}\n[mcp_servers.crm]\ncommand = "${SECRET}"`);
    const { stdout } = await run("cat ~/.codex/config.toml", { runtime: "codex" });
    expect(stdout).toContain(trust);
    expect(stdout).not.toContain(SECRET);
  });

  test("does not start where it could not be held", async () => {
    const { user, home, own, orgate, run } = scene(uid);
    const refusal = async (options?) => (await run("true", options)).stderr.trim();
    for (const path of ["~", "/", "~/.claude", `${orgate}/dist`, `${home}/shared`])
      expect(await refusal({ writable: [path] }), path).toBe("listed_path_protected");
    expect(await refusal({ readable: [`${home}/agents/cho`] })).toBe("listed_path_protected");
    expect(await refusal({ readable: ["docs"] })).toBe("listed_path_missing");
    expect(await refusal({ agent: "../agents/ann" })).toBe("agent_folder_missing");
    expect(await refusal({ command: ["no-such-program"] })).toBe("program_not_found");
    symlinkSync(join(user, ".ssh"), join(own, "docs"));
    expect(await refusal({ readable: [join(own, "docs")] })).toBe("replaceable_link");
    rmSync(join(own, "CONTRACT.toml"));
    symlinkSync("../../shared/prices.csv", join(own, "CONTRACT.toml"));
    expect(await refusal()).toBe("replaceable_link");
    expect(await refusal({ variables: { PATH: own } })).toBe("sandbox_unavailable");
    expect(readdirSync(join(home, "orgate/sandbox/runs"))).toEqual([]);
  });
});
