import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { errorCode } from "@/lib/files/system-error";
import { linkTarget, resolvePath } from "@/lib/files/resolve-path";

export type Access = "read" | "write";

export type Mount = {
  path: string;
  access: Access | "nothing";
  /** Where it really is, if it is the run's own stand-in for what the machine has at this path. */
  source?: string;
  /** What work is done on, as against what a runtime needs to start. A grant's scope narrows only this. */
  isData?: boolean;
};

/** The file system as one run sees it. It starts empty, paths hold no symlinks, and the innermost mount decides. */
export class View {
  readonly mounts = new Map<string, Mount>();
  private readonly links = new Set<string>();

  add(mount: Mount): void {
    this.mounts.set(mount.path, mount);
  }

  at(path: string): Mount | undefined {
    return this.mounts.get(path) ?? this.above(path);
  }

  above(path: string): Mount | undefined {
    return path === "/" ? undefined : this.at(dirname(path));
  }

  /** What the run may do to the machine's own file at a path. */
  accessTo(path: string): Mount["access"] {
    const mount = this.at(path);
    return !mount || mount.source ? "nothing" : mount.access;
  }

  /** Where a path leads. The symlinks on the way will be there in the sandbox too. */
  follow(path: string): string {
    const resolved = resolvePath(path);
    for (const link of resolved.links) this.links.add(link);
    return resolved.path;
  }

  /** Lets the run read something, if it exists, and never write it. */
  show(given: string): void {
    const path = this.follow(given);
    if (!exists(path)) return;
    if (this.accessTo(path) !== "read" || this.at(path)?.isData) this.add({ path, access: "read" });
  }

  hide(path: string): void {
    if (this.accessTo(path) !== "nothing" && exists(path) && !linkTarget(path)) this.add({ path, access: "nothing" });
  }

  outermostFirst(): Mount[] {
    return [...this.mounts.values()].sort((a, b) => a.path.length - b.path.length);
  }

  /** A mount point cannot be renamed, but a plain folder above it can. So each such folder becomes one too. */
  pinFolders(): void {
    for (const { path } of this.outermostFirst()) {
      const outer = this.above(path);
      if (outer?.access !== "write") continue;
      for (let folder = dirname(path); folder !== outer.path; folder = dirname(folder)) {
        const source = outer.source && join(outer.source, relative(outer.path, folder));
        if (source) mkdirSync(source, { recursive: true });
        this.add({ ...outer, path: folder, source });
      }
    }
  }

  /** The paths at which a mount takes away from the one around it. */
  restrictions(): string[] {
    const isRestriction = ({ path, access }: Mount): boolean => {
      const around = this.accessTo(dirname(path));
      return around === "write" || (around === "read" && access === "nothing");
    };
    return [...this.mounts.values()].filter(isRestriction).map(({ path }) => path);
  }

  toBubblewrap(): string[] {
    const emptyFolders: string[] = [];
    const mounts = this.outermostFirst().flatMap(({ path, access, source = path }) => {
      if (access !== "nothing") return [access === "write" ? "--bind" : "--ro-bind", source, path];
      // Devices do not work on such a mount, so this cannot be opened at all.
      if (!lstatSync(path).isDirectory()) return ["--ro-bind", "/dev/null", path];
      emptyFolders.push(path);
      return ["--tmpfs", path];
    });
    const links = [...this.links]
      .filter((link) => this.accessTo(link) === "nothing" && !this.mounts.has(link))
      .flatMap((link) => ["--symlink", linkTarget(link)!, link]);
    return [...mounts, ...links, ...[...emptyFolders, "/"].flatMap((path) => ["--remount-ro", path])];
  }
}

export function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    // Under a file, or closed to this user.
    return false;
  }
}

/** A mount needs something to rest on. This makes an empty file or folder, as the name suggests, unless one is there. */
export function ensureExists(path: string): void {
  const name = basename(path);
  const content = name === ".mcp.json" ? '{ "mcpServers": {} }\n' : name.endsWith(".json") ? "{}\n" : "";
  try {
    if (extname(name) || name === ".env") writeFileSync(path, content, { flag: "wx", mode: 0o600 });
    else mkdirSync(path);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}
