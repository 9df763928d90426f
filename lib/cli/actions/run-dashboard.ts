import { once } from "node:events";
import type { Command } from "commander";
import { catchUp } from "@/lib/changes/catch-up";
import { call } from "@/lib/core/operation";
import { hasAdmin } from "@/lib/operations/accounts/accounts";
import { loadSample } from "@/lib/operations/sample/load-sample";
import { builtDashboard } from "@/lib/server/dashboard";
import type { DashboardOrders } from "@/lib/server/dashboard-process";
import { startDashboardSide } from "@/lib/server/dashboard-side";
import { onlyForwarded } from "@/lib/server/forward";
import { listen } from "@/lib/server/listen";
import { failure, keepHeapSmall, onStop, operatorContext } from "./operator";

/** The child process of `orgate serve`. It ends when its parent lets go of it, or dies. */
export async function runDashboard(command: Command): Promise<void> {
  if (!process.send) throw failure("Only orgate serve runs this command.");
  // A Ctrl-C reaches both processes, and the parent still has requests under way here.
  onStop(async () => {});
  const leave = (): never => process.exit(0);
  if (!process.connected) leave();
  process.once("disconnect", leave);
  const [orders] = (await once(process, "message")) as [DashboardOrders];
  keepHeapSmall();

  const publicUrl = orders.publicUrl === undefined ? undefined : new URL(orders.publicUrl);
  const context = await operatorContext(command, { dir: orders.dir, mayCreate: true, publicUrl });
  const { instance } = context;
  instance.runSocket = orders.runSocket;
  if (!(await hasAdmin(instance.db))) instance.setupToken = orders.setupToken;
  // A locked or read-only home must not keep the dashboard from opening; the server goes on trying.
  await catchUp(instance).catch((error: Error) => console.error(error.message));
  if (orders.loadSample) await call(loadSample, context, {});

  const side = await startDashboardSide(instance, builtDashboard);
  // From here on there may be runs to end.
  process.off("disconnect", leave).once("disconnect", async () => {
    await Promise.allSettled([side.stop(), listening.then((listener) => listener.close())]);
    leave();
  });
  // The parent keeps the time. Closing an idle connection here could cut off a request that is on its way.
  const untimed = { keepAliveTimeout: 0, requestTimeout: 0, headersTimeout: 0, maxHeaderSize: 64 * 1024 };
  const listening = listen({ path: orders.socket.path }, onlyForwarded(orders.socket, side.answer), untimed);
  await listening;
  if (process.connected) process.send("ready");
}
