import { spawnSync } from "node:child_process";
import { findChromium } from "./chromium";

const asRoot = process.getuid?.() === 0 ? "" : "sudo ";
const INSTALLERS = [
  "npx playwright install --with-deps --no-shell chromium",
  `${asRoot}apt-get update && ${asRoot}apt-get install -y chromium`,
  `${asRoot}dnf install -y chromium`,
];

for (const installer of INSTALLERS) {
  if (findChromium()) break;
  console.log(`The browser tests need Chromium. Trying: ${installer}`);
  spawnSync(installer, { shell: true, stdio: "inherit" });
}
if (!findChromium()) {
  console.error("Could not install Chromium. Install it yourself, and put it on PATH or name it in ORGATE_CHROMIUM.");
  process.exit(1);
}
