import { fork, type ChildProcess } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { orgateScript } from "@/lib/home/connect/program";
import type { DashboardSide, Forward } from "./endpoint";
import { forwardRefusals, forwardTo, newPrivateSocket, type PrivateSocket } from "./forward";

/** What the process is told. It goes by message, since other programs can read arguments and the environment. */
export type DashboardOrders = {
  dir: string;
  publicUrl: string | undefined;
  socket: PrivateSocket;
  /** The secret of the first-admin link, which must outlive a restart of the process. */
  setupToken: string | undefined;
  /** Where the parent answers the runs that this process starts. */
  runSocket: string | undefined;
  loadSample: boolean;
};

/** Enough for decisions to go first on a busy machine, and not so much that other programs starve the dashboard. */
const NICER_BY = 3;
const RETRY_MS = 1000;

/** The process has said why on the terminal. */
export class DashboardDidNotStart extends Error {}

/** Runs the dashboard's side as a child process, and starts it again whenever it dies. */
export async function startDashboardProcess(orders: Omit<DashboardOrders, "socket">): Promise<DashboardSide> {
  let current = launch(orders);
  await current.ready;
  let isStopping = false;

  async function keepRunning(): Promise<void> {
    for (let cause = await current.ended; !isStopping; cause = await current.ended) {
      console.error(`The dashboard's process ended (${cause}). Decisions go on while it starts again.`);
      await current.ready.catch(() => sleep(RETRY_MS));
      if (!isStopping) current = launch({ ...orders, loadSample: false });
    }
  }
  const running = keepRunning();

  const forward: Forward = async (request, response, body) => {
    const send = await current.ready.catch(() => Promise.reject(forwardRefusals.dashboard_unavailable()));
    await send(request, response, body);
  };
  return {
    answer: forward,
    forward,
    stop() {
      isStopping = true;
      if (current.child.connected) current.child.disconnect();
      return running;
    },
  };
}

type Launched = { child: ChildProcess; ready: Promise<Forward>; ended: Promise<string> };

function launch(orders: Omit<DashboardOrders, "socket">): Launched {
  const socket = newPrivateSocket();
  const child = fork(orgateScript(), ["serve-dashboard"], { stdio: ["ignore", "inherit", "inherit", "ipc"] });
  const ended = new Promise<string>((resolve) => {
    child.on("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
    child.on("error", (error) => child.pid ?? resolve(error.message));
  });
  const ready = new Promise<Forward>((resolve, reject) => {
    child.once("message", () => resolve(forwardTo(socket)));
    void ended.then((cause) => reject(new DashboardDidNotStart(cause)));
  });
  ready.catch(() => {});
  if (child.pid !== undefined) {
    setPriority(child.pid, Math.min(getPriority() + NICER_BY, constants.priority.PRIORITY_LOW));
    child.send({ ...orders, socket } satisfies DashboardOrders);
  }
  return { child, ready, ended };
}
