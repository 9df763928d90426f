import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Route } from "@/lib/server/api-routes";

const APP = join(import.meta.dirname, "../app");

function filesNamed(name: string): string[] {
  return readdirSync(APP, { recursive: true, encoding: "utf8" })
    .filter((file) => `/${file}`.endsWith(`/${name}`))
    .sort();
}

function pathOf(file: string): string {
  const segments = dirname(file)
    .split("/")
    .filter((segment) => !segment.startsWith("("));
  return `/${segments.join("/")}`.replaceAll(/\[(\w+)\]/g, "{$1}");
}

/** The API, as the route files declare it. A fixed path sorts before one with a parameter in its place. */
export async function listRoutes(): Promise<Route[]> {
  const routes: Route[] = [];
  for (const file of filesNamed("route.ts")) {
    const handlers: Record<string, Pick<Route, "operation">> = await import(join(APP, file));
    for (const [method, { operation }] of Object.entries(handlers))
      routes.push({ method, path: pathOf(file), operation });
  }
  return routes.sort((a, b) => (`${a.path} ${a.method}` < `${b.path} ${b.method}` ? -1 : 1));
}

export function listPages(): string[] {
  return filesNamed("page.tsx").map(pathOf);
}
