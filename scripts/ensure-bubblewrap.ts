import { spawnSync } from "node:child_process";
import { checkSandbox } from "@/lib/sandbox/status";

const asRoot = process.getuid?.() === 0 ? "" : "sudo ";
const INSTALLERS = [
  `${asRoot}apt-get update && ${asRoot}apt-get install -y bubblewrap perl-base`,
  `${asRoot}dnf install -y bubblewrap perl-interpreter`,
];

let status = await checkSandbox();
for (const installer of INSTALLERS) {
  if (status.usable || !["not_installed", "too_old"].includes(status.reason)) break;
  console.log(`The tests of runs need bubblewrap. Trying: ${installer}`);
  spawnSync(installer, { shell: true, stdio: "inherit" });
  status = await checkSandbox();
}
if (!status.usable) {
  console.error(status.advice.en);
  // Where there can be none, the sandbox's tests are skipped.
  if (status.reason !== "unsupported_system") process.exit(1);
}
