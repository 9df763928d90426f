import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type LaunchOptions } from "@playwright/test";

/** The browser named by ORGATE_CHROMIUM, else one on PATH, else the one that Playwright downloaded. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.ORGATE_CHROMIUM || [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

export function launchOptions(): LaunchOptions {
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return { executablePath: findChromium(), args: quiet.map((feature) => `--disable-${feature}`) };
}
