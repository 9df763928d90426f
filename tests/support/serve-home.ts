import { onTestFinished } from "vitest";
import { testHome } from "./open-home";
import { SMALL_ORG } from "./org";
import { apiClient, createToken, startServer } from "./processes";

/** The built server on a home of the current test's own, with an admin's API client and a way to get others. */
export async function serveHome(org = SMALL_ORG, dir = testHome(org)) {
  const server = await startServer(dir);
  onTestFinished(() => server.stop());
  const as = (role, ...flags) => apiClient(server.url, createToken(dir, role, ...flags));
  return { dir, server, as, admin: as("admin") };
}
