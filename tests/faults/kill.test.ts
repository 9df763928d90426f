import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { hasJournal } from "@/lib/changes/steps/journal";
import { Home } from "@/lib/home/home";
import { testHome } from "../support/open-home";
import { generateOrg } from "../support/org";
import { apiClient, createToken, orgate, startServer } from "../support/processes";

const KILLS = Number(process.env.KILLS ?? 8);

test(
  `after each of ${KILLS} kill -9s the home is wholly before or after a change, and none is lost`,
  { timeout: KILLS * 20_000 },
  async () => {
    const org = generateOrg(40);
    const ids = org.agents.map(({ id }) => id);
    const dir = testHome({ agents: org.agents.map((agent) => ({ ...agent, department: "round-0" })) });
    const token = createToken(dir, "admin");
    let server = await startServer(dir);
    onTestFinished(() => server.stop());
    let [acknowledged, interrupted] = [0, 0];

    for (const delayMs of fc.sample(fc.noBias(fc.integer({ min: 150, max: 500 })), KILLS)) {
      const admin = apiClient(server.url, token);
      const changing = (async () => {
        const next = () =>
          admin("PATCH", "/api/agents", { ids, department: `round-${acknowledged + 1}` }).catch(() => null);
        for (let reply = await next(); reply; reply = await next()) {
          expect(reply.status).toBe(200);
          acknowledged++;
        }
      })();
      const dashboard = server.dashboardPid();
      await sleep(delayMs);
      // Frozen first, or the parent would answer for its child, and start another.
      server.process.kill("SIGSTOP");
      process.kill(dashboard, "SIGKILL");
      await server.stop("SIGKILL");
      await changing;
      if (hasJournal(dir)) interrupted++;
      server = await startServer(dir);

      const snapshot = new Home(dir).snapshot();
      const departments = new Set(
        ids.flatMap((id) => [snapshot.org.departmentOf(id), snapshot.profile(id).value.mirror.department]),
      );
      expect([...departments]).toEqual([expect.toBeOneOf([`round-${acknowledged}`, `round-${acknowledged + 1}`])]);
      acknowledged = Number([...departments][0].slice("round-".length));
      const { items } = (await apiClient(server.url, token)("GET", "/api/history")).body;
      expect(items[0]?.id ?? 0).toBe(acknowledged);
    }
    console.log(`${interrupted} of ${KILLS} kills came in the middle of a change; ${acknowledged} changes were made.`);
    expect(orgate(dir, ["audit", "verify"]).status).toBe(0);
  },
);
