import { accessSync, constants, lstatSync, readdirSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { orgateScript } from "@/lib/home/connect/program";
import { exists, type View } from "./view";

/** Programs and their settings. Services keep their sockets and data elsewhere: /run, /tmp, /var, /srv and /home. */
export const SYSTEM_FOLDERS = [
  ..."/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /sys /nix/store /home/linuxbrew/.linuxbrew".split(" "),
  // Each of these may be a link into /run or /var.
  ..."/etc/resolv.conf /etc/hosts /etc/localtime /etc/ssl/certs /etc/ssl/ca-bundle.pem".split(" "),
  "/run/current-system/sw",
];

/** Where version managers install languages in the user's home. None holds a sign-in. */
const TOOLCHAINS = `.nvm .volta .fnm .asdf .pyenv .rbenv .rustup .cargo/bin .bun/bin .deno/bin .sdkman/candidates
  .local/share/fnm .local/share/mise .local/share/uv/python`.split(/\s+/);

/** In the user's home. Listing a folder above one of these does not open it. */
export const USER_KEYS = `.ssh .gnupg .aws .azure .kube .docker .netrc .npmrc .pypirc .git-credentials .password-store
  .cargo/credentials.toml .config/gcloud .config/gh .config/git/credentials .config/op .config/sops
  .local/share/keyrings .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json`.split(/\s+/);

export function showSystem(view: View): void {
  for (const path of SYSTEM_FOLDERS) view.show(path);
}

/** A run of root's owns /etc/shadow and the host's keys. So whatever in /etc is not for everyone is hidden. */
export function hideSystemSecrets(view: View, folder = "/etc"): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isSymbolicLink()) continue;
    const path = `${folder}/${entry.name}`;
    const mode = lstatSync(path, { throwIfNoEntry: false })?.mode ?? 0;
    const forAll = entry.isDirectory() ? constants.S_IROTH | constants.S_IXOTH : constants.S_IROTH;
    if ((mode & forAll) === forAll) {
      if (entry.isDirectory()) hideSystemSecrets(view, path);
    } else if (may(path, constants.R_OK) && !view.mounts.has(path)) view.hide(path);
  }
}

/** Node with its npm, Orgate, and the user's toolchains. */
export function installedFiles(user: string): string[] {
  const prefix = dirname(dirname(process.execPath));
  const node = exists(join(prefix, "lib/node_modules")) ? ["bin", "lib/node_modules", "include/node"] : [];
  const orgate = dirname(dirname(orgateScript()));
  return [
    ...TOOLCHAINS.map((name) => join(user, name)),
    ...node.map((name) => join(prefix, name)),
    process.execPath,
    ...["dist", "node_modules", "package.json"].map((name) => withPackages(join(orgate, name))),
  ];
}

/** A file that npm installed needs the packages around it. */
export function withPackages(path: string): string {
  return /^.*?\/node_modules(?=\/)/.exec(path)?.[0] ?? path;
}

/** Looks as a shell would, but in no folder of PATH that depends on where it is. */
export function findProgram(name: string, from = "/"): string | undefined {
  const places = basename(name) === name ? searchPath().map((folder) => join(folder, name)) : [resolve(from, name)];
  return places.find((path) => may(path, constants.X_OK) && statSync(path).isFile());
}

export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((folder) => folder.startsWith("/"));
}

function may(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
