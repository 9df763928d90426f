import { dirname, isAbsolute, resolve } from "node:path";
import type { Org } from "@/lib/policy/org";

/** A thing as Cedar names it, such as `CustomerDocs::"CustCo"`. */
export type Entity = { type: string; id: string };

/** Holds every file, agent and tool that a tool call can name. */
export const ANY_TOOL_TARGET: Entity = { type: "Tool", id: "*" };

export const TYPE_NAME = /^[A-Za-z_]\w*(::[A-Za-z_]\w*)*$/;

export function sameEntity(first: Entity, second: Entity): boolean {
  return first.type === second.type && first.id === second.id;
}

export function isPath({ type, id }: Entity): boolean {
  return (type === "File" || type === "Folder") && isAbsolute(id);
}

/** One spelling for each thing: AuthZEN's `agent` is Cedar's `Agent`, and a path has no `..`. */
export function canonical({ type, id }: Entity): Entity {
  if (type === "agent" || type === "Agent") return { type: "Agent", id: id.trim() };
  return { type, id: isPath({ type, id }) ? resolve(id) : id };
}

export function departmentsOf(org: Org | null, agent: string): Entity[] {
  const department = org?.departmentOf(agent);
  return department ? [{ type: "Department", id: department }] : [];
}

/** All that a resource is in. What the asker claims never counts for the org's own things, or it could move an agent. */
export function containersOf(org: Org | null, resource: Entity, claimed: readonly Entity[] = []): Entity[] {
  if (resource.type === "Agent") return [...departmentsOf(org, resource.id), ANY_TOOL_TARGET];
  if (resource.type === "Department") return [ANY_TOOL_TARGET];
  if (resource.type === "Action") return [];
  const containing = isPath(resource) ? [...foldersHolding(resource.id), ANY_TOOL_TARGET] : [];
  if (resource.type === "Tool") containing.push(ANY_TOOL_TARGET);
  const given = claimed.map(canonical);
  const departments = given.flatMap(({ type, id }) => (type === "Agent" ? departmentsOf(org, id) : []));
  return [...containing, ...given, ...departments].filter((container) => !sameEntity(container, resource));
}

/** Starts at the path itself, since a search names a folder. */
function foldersHolding(path: string): Entity[] {
  const folders = [{ type: "Folder", id: path }];
  for (let id = path; id !== dirname(id);) folders.push({ type: "Folder", id: (id = dirname(id)) });
  return folders;
}

export function isWithin(scope: Entity, resource: Entity, containers: readonly Entity[]): boolean {
  return sameEntity(scope, resource) || containers.some((container) => sameEntity(scope, container));
}
