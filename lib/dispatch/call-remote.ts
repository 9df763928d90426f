import { setTimeout as sleep } from "node:timers/promises";
import { SendMessageRequest, TaskState, type Message, type Part, type Task } from "@a2a-js/sdk";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
  type Client,
} from "@a2a-js/sdk/client";
import type { Text } from "@/lib/common/text";
import type { RemoteRunner } from "@/lib/home/runners";
import type { Settings } from "@/lib/home/settings-file";
import type { Settlement } from "@/lib/queue/settle";
import type { WorkRow } from "@/lib/store/work";
import { failure, settlementOf } from "./outcome";
import type { Ending } from "./run-process";

const LOOK_EVERY_MS = { first: 50, most: 2000 };
const CANCEL_WITHIN_MS = 2000;
/** A task may come with its history, and JSON may spell each byte with six. */
const MOST_BYTES_IN_A_REPLY = 128 * 1024 * 1024;
const UNDER_WAY = [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];

const NO_GRANT = {
  en: "A remote agent cannot be held to a grant, so the work was not sent.",
  zh: "無法要求遠端 AI 員工遵守授權，因此沒有送出這項工作。",
};

/** Words of Orgate's own. Any other error may quote the address, which can hold a secret. */
class Unreachable extends Error {
  constructor(readonly text: Text) {
    super(text.en);
  }
}

/** Sends an item to a remote agent, and follows its task to the end. */
export async function callRemote(
  runner: RemoteRunner,
  item: WorkRow,
  briefing: string,
  settings: Settings,
  stop: AbortSignal,
): Promise<Settlement> {
  if (item.delegation_id !== null) return failure("runner_unavailable", NO_GRANT);
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), settings.run_timeout_seconds * 1000);
  const signal = AbortSignal.any([stop, over.signal]);
  const ended = (stdout: string, stopped?: Ending["stopped"]): Settlement => {
    const ending = { stopped, code: 0, signal: null, stdout, stderr: "" };
    return { ...settlementOf(ending, runner, settings), exit_code: null };
  };
  let client: Client | undefined;
  let task: Task | undefined;
  try {
    client = await connectTo(runner, signal);
    const message = {
      messageId: `${item.id}-${item.attempt}`,
      role: "ROLE_USER",
      parts: [{ text: briefing }],
      metadata: { orgate: { work_id: item.id, sender: item.sender, agent: item.target } },
    };
    const request = SendMessageRequest.fromJSON({ message, configuration: { returnImmediately: true } });
    const reply = await client.sendMessage(request, { signal: aLittleAfter(signal) });
    task = "status" in reply ? reply : undefined;
    for (let pause = LOOK_EVERY_MS.first; task && UNDER_WAY.includes(task.status!.state); pause *= 2) {
      await sleep(Math.min(pause, LOOK_EVERY_MS.most), undefined, { signal });
      task = await client.getTask({ id: task.id, tenant: "" }, { signal });
    }
    const output = Buffer.from(task ? resultOf(task) : textOf((reply as Message).parts));
    const isTooLong = output.length > settings.max_output_bytes;
    const settlement = ended(
      output.toString("utf8", 0, settings.max_output_bytes),
      isTooLong ? "output_limit" : undefined,
    );
    const state = task?.status!.state ?? TaskState.TASK_STATE_COMPLETED;
    if (state === TaskState.TASK_STATE_COMPLETED) return settlement;
    const word = (TaskState[state] ?? "unknown").replace("TASK_STATE_", "").toLowerCase();
    const cause = { en: `The remote agent left its task as ${word}.`, zh: `遠端 AI 員工的任務停在 ${word} 狀態。` };
    return { ...settlement, ...failure("reported_failure", cause) };
  } catch (error) {
    if (signal.aborted) return ended(task ? resultOf(task) : "", stop.aborted ? "aborted" : "timed_out");
    const { en, zh } = error instanceof Unreachable ? error.text : NOT_A2A;
    return failure("runner_unavailable", {
      en: `The remote agent of the runner ${runner.name} ${en}.`,
      zh: `runner ${runner.name} 的遠端 AI 員工${zh}。`,
    });
  } finally {
    clearTimeout(timer);
    // Nobody will ask after it again. It may refuse, and Orgate cannot make it stop.
    if (task && !HAS_ENDED.includes(task.status?.state))
      await client!
        .cancelTask({ id: task.id, tenant: "", metadata: undefined }, { signal: AbortSignal.timeout(CANCEL_WITHIN_MS) })
        .catch(() => {});
  }
}

const NOT_A2A = { en: "refused the call, or does not speak A2A", zh: "拒絕了呼叫，或不支援 A2A" };
const HAS_ENDED: unknown[] = [
  TaskState.TASK_STATE_COMPLETED,
  TaskState.TASK_STATE_FAILED,
  TaskState.TASK_STATE_CANCELED,
  TaskState.TASK_STATE_REJECTED,
];

/** The reply to a message names the task, without which it cannot be cancelled. */
function aLittleAfter(signal: AbortSignal): AbortSignal {
  signal.throwIfAborted();
  const later = new AbortController();
  signal.addEventListener("abort", () => setTimeout(() => later.abort(), CANCEL_WITHIN_MS).unref());
  return later.signal;
}

function connectTo({ address, token }: RemoteRunner, signal: AbortSignal): Promise<Client> {
  const { origin, href, pathname } = new URL(address);
  const fetchImpl: typeof fetch = async (url, init) => {
    // The card is the remote's to write, and must not steer the work or the token to another host.
    if (new URL(String(url)).origin !== origin)
      throw new Unreachable({ en: "names another host in its card", zh: "在名片中指定了其他主機" });
    const headers = new Headers(init?.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    const response = await fetch(url, { ...init, headers, redirect: "manual", signal: init?.signal ?? signal }).catch(
      () => Promise.reject(new Unreachable({ en: "could not be reached", zh: "無法連線" })),
    );
    if (response.ok) return new Response(response.body?.pipeThrough(limited()), response);
    await response.body?.cancel();
    throw new Unreachable({ en: `answered with HTTP ${response.status}`, zh: `回應了 HTTP ${response.status}` });
  };
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  return new ClientFactory({
    transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
    cardResolver: new DefaultAgentCardResolver(options),
  }).createFromUrl(
    href,
    pathname.endsWith(".json") ? "" : `${origin}${pathname.replace(/\/$/, "")}/.well-known/agent-card.json`,
  );
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let room = MOST_BYTES_IN_A_REPLY;
  return new TransformStream({
    transform(chunk, stream) {
      if ((room -= chunk.length) < 0) throw new Unreachable({ en: "sent too long a reply", zh: "的回應過長" });
      stream.enqueue(chunk);
    },
  });
}

function resultOf({ artifacts, status }: Task): string {
  return textOf(artifacts.flatMap(({ parts }) => parts)) || textOf(status?.message?.parts ?? []);
}

/** A file's bytes are left out. */
function textOf(parts: Part[]): string {
  return parts
    .flatMap(({ content }) => {
      if (content?.$case === "data") return JSON.stringify(content.value);
      return content?.$case === "text" || content?.$case === "url" ? content.value : [];
    })
    .join("\n");
}
