// Nothing runs this. `tsc` fails if it accepts one of the mistakes below, or refuses one of the right calls.
import { expectTypeOf } from "vitest";
import type { ChangeRequest } from "@/components/change/request";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { api } from "./client";
import { urlOf } from "./routes";
import { useApi } from "./use-api";
import { usePages } from "./use-pages";

export async function calls(file: Blob): Promise<void> {
  expectTypeOf(await api.getAgent({ id: "ann" })).toEqualTypeOf<AgentDetail>();
  expectTypeOf(await api.signOut()).toEqualTypeOf<{ ok: true }>();
  expectTypeOf((await api.updateAgents({ ids: ["ann"] })).change_id).toEqualTypeOf<number | null>();
  await api.readTeam({ file });

  // @ts-expect-error: no such operation
  await api.getAgnet({ id: "ann" });
  // @ts-expect-error: the path needs an id
  await api.getAgent();
  // @ts-expect-error: the body needs a revision
  await api.updateAgent({ id: "ann" });
  // @ts-expect-error: no such field
  await api.updateAgent({ id: "ann", revision: "", manager: "bob" });
  // @ts-expect-error: no such status
  await api.setStatus({ id: "ann", status: "asleep" });
  // @ts-expect-error: a number, though the server would convert text
  await api.listGrants({ limit: "many" });
  // @ts-expect-error: an upload is a file
  await api.readTeam({ file: "name = 1" });
  // @ts-expect-error: a dry run would not have this call's reply
  await api.updateAgents({ ids: ["ann"], dry_run: true });
  // @ts-expect-error: the reply has no such field
  void (await api.getAgent({ id: "ann" })).manager;
  // @ts-expect-error: a link can only read
  urlOf("revokeToken", { id: "" });
}

export function useReads(): void {
  expectTypeOf(useApi("org", "getAgent", { id: "ann" }).data?.revision).toEqualTypeOf<string | undefined>();
  // @ts-expect-error: a write is not a read
  useApi("store", "revokeToken", { id: "" });
  // @ts-expect-error: no such filter
  usePages("store", "listGrants", { colour: "red" });
  // @ts-expect-error: this list has no pages
  usePages("org", "listAgents");
}

export const changes: ChangeRequest[] = [
  { operation: "renameDepartment", input: { from: "sales", to: "trade" } },
  // @ts-expect-error: the input of another change
  { operation: "renameDepartment", input: { ids: ["ann"] } },
  // @ts-expect-error: it has no dry run
  { operation: "revokeToken", input: { id: "" } },
];
