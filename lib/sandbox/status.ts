import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { sentences, type Text } from "@/lib/common/text";
import { readText } from "@/lib/files/read-text";
import { findTools, HAS_LANDLOCK_SCOPES, IS_SUPPORTED, launcher, type Tools } from "./launcher";
import { showSystem } from "./system";
import { View } from "./view";

export type SandboxStatus =
  | { usable: true; tools: Tools; /** False before Linux 6.12. */ closesAbstractSockets: boolean }
  | { usable: false; reason: Reason; advice: Text };

type Reason = keyof typeof ADVICE;

const ADVICE = {
  unsupported_system: {
    en: "The sandbox needs Linux on x64 or arm64. Run Orgate there, such as in a virtual machine or WSL 2.",
    zh: "沙箱需要 x64 或 arm64 的 Linux。請在這類系統上執行 Orgate，例如虛擬機器或 WSL 2。",
  },
  not_installed: {
    en: "The sandbox needs bubblewrap and Perl. Install them with `sudo apt install bubblewrap perl-base` or `sudo dnf install bubblewrap perl-interpreter`.",
    zh: "沙箱需要 bubblewrap 與 Perl。請以 `sudo apt install bubblewrap perl-base` 或 `sudo dnf install bubblewrap perl-interpreter` 安裝。",
  },
  too_old: {
    en: "This bubblewrap is too old. Install the system's updates, or bubblewrap 0.10 or later.",
    zh: "這個 bubblewrap 版本太舊。請安裝系統更新，或安裝 bubblewrap 0.10 以上的版本。",
  },
  apparmor: {
    en: "AppArmor keeps bubblewrap from making user namespaces, as on Ubuntu 24.04. Allow it with `echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`.",
    zh: "AppArmor 不允許 bubblewrap 建立使用者命名空間（Ubuntu 24.04 的預設）。請以 `echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap` 允許。",
  },
  cannot_start: {
    en: "Bubblewrap cannot start. It needs user namespaces: check the sysctls `user.max_user_namespaces` and `kernel.unprivileged_userns_clone`. Docker needs `--security-opt` with `seccomp=unconfined`, `apparmor=unconfined` and `systempaths=unconfined`.",
    zh: "bubblewrap 無法啟動。它需要使用者命名空間：請檢查 sysctl 的 `user.max_user_namespaces` 與 `kernel.unprivileged_userns_clone`。Docker 需要以 `--security-opt` 設定 `seccomp=unconfined`、`apparmor=unconfined` 與 `systempaths=unconfined`。",
  },
} satisfies Record<string, Text>;

const WAY_OUT: Text = {
  en: "To run with no sandbox, set `sandbox = false` on the runner.",
  zh: "若要在沒有沙箱的情況下執行，請在執行器上設定 `sandbox = false`。",
};

// Someone may be installing it at this moment, while one that works seldom stops working.
const RECHECK_MS = { unusable: 3000, usable: 300_000 };
let latest: { status: Promise<SandboxStatus>; until: number } | undefined;

/** Whether runs can be confined here, found by starting a sandbox. */
export function sandboxStatus(): Promise<SandboxStatus> {
  if (latest && performance.now() < latest.until) return latest.status;
  const check = (latest = { status: checkSandbox(), until: Infinity });
  void check.status.then(
    ({ usable }) => (check.until = performance.now() + RECHECK_MS[usable ? "usable" : "unusable"]),
  );
  return check.status;
}

export async function checkSandbox(): Promise<SandboxStatus> {
  if (!IS_SUPPORTED) return unusable("unsupported_system");
  const { bwrap, perl } = findTools();
  if (!bwrap || !perl) return unusable("not_installed");
  try {
    const view = new View();
    showSystem(view);
    view.show(perl);
    const probe = [perl, "-e", `print ${HAS_LANDLOCK_SCOPES}`];
    const [program = "", ...args] = launcher({ bwrap, perl }, view.toBubblewrap(), probe);
    const options = { env: {} as NodeJS.ProcessEnv, timeout: 10_000, killSignal: "SIGKILL" } as const;
    const { stdout } = await promisify(execFile)(program, args, options);
    return { usable: true, tools: { bwrap, perl }, closesAbstractSockets: stdout === "1" };
  } catch (error) {
    const said = (error as { stderr?: string }).stderr?.trim().split("\n")[0] ?? String(error);
    if (said.includes("bind-fd")) return unusable("too_old");
    return unusable(isRestrictedByAppArmor() ? "apparmor" : "cannot_start", said);
  }
}

function isRestrictedByAppArmor(): boolean {
  const setting = readText("/proc/sys/kernel", "apparmor_restrict_unprivileged_userns");
  return process.getuid?.() !== 0 && setting?.trim() === "1";
}

function unusable(reason: Reason, said?: string): SandboxStatus {
  const detail = said ? [{ en: `(${said})`, zh: `（${said}）` }] : [];
  return { usable: false, reason, advice: sentences([ADVICE[reason], ...detail, WAY_OUT]) };
}
