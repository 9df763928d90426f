import { protectedPath, type Block } from "./blocks";
import { resolvePath } from "@/lib/files/resolve-path";
import { ZONES, zoneOf, zonesBelow, type Layout, type Zone } from "@/lib/home/zones";

/** The ways in which a tool can use a path. */
const USES = {
  read: { writes: false, recursive: false },
  search: { writes: false, recursive: true },
  write: { writes: true, recursive: false },
  rewrite: { writes: true, recursive: true },
  /** Unlike the others, acts on a symlink itself. */
  remove: { writes: true, recursive: true },
} as const;
export type Use = keyof typeof USES;

/** The one rule that every tool's paths go through. */
export function checkAccess(
  use: Use,
  absolute: string,
  layout: Layout,
  plannedLinks?: ReadonlyMap<string, string>,
): Block | undefined {
  const { path, links } = resolvePath(absolute, { keepLast: use === "remove", plannedLinks });
  const zone = zoneOf(path, layout);
  if (!permits(zone, use)) return protectedPath({ path, zone, layout });

  // A colleague's folder may be a symlink to somewhere outside the home, and is still theirs.
  const theirs = links.find((link) => !layout.ownLinks.includes(link) && zoneOf(link, layout) === "colleague");
  if (zone === "outside" && theirs) return protectedPath({ path: theirs, zone: "colleague", layout });

  const reached = USES[use].recursive ? zonesBelow(path, layout).find((below) => !permits(below, use)) : undefined;
  return reached && protectedPath({ path, zone: reached, layout, above: true });
}

function permits(zone: Zone, use: Use): boolean {
  return ZONES[zone] === "write" || (ZONES[zone] === "read" && !USES[use].writes);
}
