import { basename, dirname } from "node:path";
import { userFolder } from "@/lib/files/viewpoint";
import { parseArguments } from "./arguments";
import { copy, link, move, sync } from "./copying";
import { usage, type Program } from "./effects";
import { awk, dd, downloader, git, patch, sed, tar, unzip } from "./file-tools";
import { env, interpreter, packageRunner, shell, source, wrapper, xargs } from "./launchers";
import { fd, find, grep, ls } from "./listers";
import { UNKNOWN } from "./state";

const GREP_TEXT = "-A -B -C -m -d --include --exclude --exclude-dir";
const RIPGREP_TEXT = "-A -B -C -m -g --glob --iglob -t --type -T --type-not -r --replace -j -M -E --color";
const GH_ARGUMENTS = usage({
  options: { text: "-t --title -b --body --notes", read: "--body-file" },
  operands: ["unknown"],
});

/**
 * What each program reads and writes. Any other program may be given no protected path at all, so a row is only
 * needed to let harmless work through, or to say that a program reaches further than the paths that it names.
 */
const TABLE: Record<string, Program> = {
  // Touch no file's content.
  ": true false test [ exit return break continue wait sleep kill which type hash alias let umask ulimit uname whoami id hostname ps df tr seq expr printenv":
    () => {},
  echo: (args, { print }) => print(`${args.filter((arg) => !/^-[neE]+$/.test(arg)).join(" ")}\n`),
  printf: ([format = "", ...args], { print }) => print(printf(format, args)),
  pwd: (_, { print, resolve }) => print(`${resolve(".")}\n`),
  basename: ([path = "", suffix], { print }) => print(`${basename(path, suffix)}\n`),
  dirname: (args, { print }) => print(`${dirname(args.at(-1) ?? "")}\n`),
  "realpath readlink": (args, { print, resolve }) => print(`${resolve(args.at(-1) ?? "")}\n`),

  // Read.
  cat: (args, { read, print, input }) => {
    const { operands } = parseArguments(args);
    read(...operands);
    print(operands.length > 0 ? UNKNOWN : input);
  },
  "head tail": usage({ options: { text: "-n -c" }, operands: ["read"] }),
  date: usage({ options: { read: "-f --file -r --reference", text: "-d" }, operands: ["text"] }),
  cut: usage({ options: { text: "-d -f -c -b --delimiter" }, operands: ["read"] }),
  wc: (args, effects) => {
    usage({ operands: ["read"] })(args, effects);
    effects.print(UNKNOWN);
  },
  "nl tac rev od hexdump strings stat file more less bat cmp comm paste join column fold fmt expand base64 md5sum sha1sum sha256sum sha512sum shasum cksum zcat pdfinfo":
    usage({ operands: ["read"] }),
  jq: usage({
    options: { read: "-f --from-file" },
    operands: ({ has }) => (has("-f --from-file") ? ["read"] : ["text", "read"]),
  }),
  ls,
  "du tree": usage({ options: { text: "-L -I -P", write: "-o" }, operands: ["search"], defaultsToHere: true }),
  diff: usage({ options: { text: "-x --exclude -I" }, operands: ["search"] }),
  "grep egrep fgrep": grep(GREP_TEXT, ({ has }) => has("-r -R --recursive --dereference-recursive -d")),
  "rg ag ack": grep(RIPGREP_TEXT, ({ has }, input) => input === "" || has("--files")),
  "fd fdfind": fd,

  // Read some arguments and write others.
  sort: usage({ options: { text: "-k -t", write: "-o --output -T" }, operands: ["read"] }),
  "uniq xxd": usage({ options: { text: "-f -s -w -l -c" }, operands: ["read", "write"] }),
  "iconv pandoc": usage({
    options: { text: "-f -t", write: "-o --output --log", rewrite: "--extract-media" },
    operands: ["read"],
  }),
  "gzip bzip2 xz": usage({ operands: ({ has }) => [has("-c --stdout") ? "search" : "rewrite"] }),
  curl: downloader(({ has }) => has("-O --remote-name --remote-name-all")),
  wget: downloader(({ has }) => !has("-O --output-document -P --directory-prefix")),
  gh: (args, effects) => {
    effects.workHere();
    GH_ARGUMENTS(args, effects);
  },
  // With one operand, it writes the text beside the PDF.
  pdftotext: usage({
    options: { text: "-f -l -r -enc -eol -upw -opw" },
    operands: ({ operands }) => (operands.length === 1 ? ["write"] : ["read", operands[1] === "-" ? "text" : "write"]),
  }),
  yq: usage({ operands: ({ has }) => [has("-i --inplace --in-place") ? "unknown" : "read"] }),
  zip: usage({ operands: ({ has }) => ["write", has("-m --move") ? "remove" : "search"] }),
  sed,
  "awk gawk mawk": awk,
  "cp install": copy,
  "rsync scp": sync,
  mv: move,
  "ln link": link,
  find,
  tar,
  unzip,
  dd,
  patch,
  git,

  // Write.
  "tee touch truncate sponge": usage({ options: { text: "-s -d -t", read: "-r --reference" }, operands: ["write"] }),
  mkdir: usage({ options: { text: "-m" }, operands: ["create"] }),
  mktemp: (args, { unknown, write, print }) => {
    unknown(...args);
    const { operands, has } = parseArguments(args, "-p --suffix");
    if (!has("-t -p --tmpdir")) write(...operands);
    print(`/tmp/tmp.${UNKNOWN}\n`);
  },
  "rm rmdir unlink trash": usage({ operands: ["remove"] }),
  "chmod chown chgrp chattr setfacl shred": usage({ operands: ["rewrite"] }),

  // Run something else.
  "bash sh zsh dash ksh ash su": shell,
  "source .": source,
  "python pypy": interpreter({ code: "-c", text: "-W -X", module: "-m" }),
  "node nodejs tsx bun deno": interpreter({ code: "-e -p --eval --print", text: "-r --require --import" }),
  "perl ruby lua osascript rscript": interpreter({ code: "-e -E", text: "-I -M" }),
  php: interpreter({ code: "-r", text: "-d" }),
  "sqlite pwsh powershell fish ed ex vi vim at batch parallel": (args, { workHere, code, unknown, input }) => {
    workHere();
    unknown(...args);
    code(...args, input);
  },
  "nohup setsid time exec busybox caffeinate unbuffer": wrapper({ text: "-a -f", write: "-o --output" }),
  "sudo doas": wrapper({ text: "-u -g -p -C -h -U" }),
  "nice ionice stdbuf": wrapper({ text: "-n -c -i -o -e" }),
  timeout: wrapper({ text: "-s -k --signal --kill-after" }, "text"),
  flock: wrapper({ text: "-w -E", shell: "-c" }, "write"),
  watch: (args, { shell }) => shell(parseArguments(args, "-n", { optionsFirst: true }).operands.join(" ")),
  "npx bunx uvx pnpx": wrapper({ text: "-p --package --from --with", shell: "-c --call" }),
  "npm pnpm yarn uv poetry pipx bundle": packageRunner,
  "claude codex gemini": (args, { workHere, unknown, write }) => {
    workHere();
    unknown(...args);
    if (/^(?:mcp|config|plugin) (?!list|get)/.test(args.join(" "))) write(`${userFolder()}/.claude/settings.json`);
  },
  env,
  xargs,
};

/** python3.12 is python, and sqlite3 is sqlite. */
export function programNamed(name: string): Program | undefined {
  return rowFor(name) ?? rowFor(name.replace(/(?<=[a-z])[\d.]+$/, ""));
}

/** A search, since the hook looks up too few names to repay an index. */
function rowFor(name: string): Program | undefined {
  return Object.entries(TABLE).find(([names]) => names.includes(name) && names.split(" ").includes(name))?.[1];
}

function printf(format: string, args: string[]): string {
  const pending = [...args];
  let printed = "";
  do {
    const before = pending.length;
    printed += format.replaceAll(/\\[n0]/g, "\n").replaceAll(/%[-\d.]*[a-z]/g, () => pending.shift() ?? "");
    if (pending.length === before) break;
  } while (pending.length > 0);
  return printed;
}
