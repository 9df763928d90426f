import { AgentCard, type Part, type Task } from "@a2a-js/sdk";
import {
  ContentTypeNotSupportedError,
  PushNotificationNotSupportedError,
  RequestMalformedError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { cancelOutsideWork, readOutsideWork, sendOutsideWork } from "@/lib/operations/access/outside-work";
import type { WorkDetail } from "@/lib/operations/work/show-work";
import { agentCard } from "./card";
import { readTaskId, toTask } from "./task";

type WorkOperation = typeof sendOutsideWork | typeof readOutsideWork;
export type CallOperation = (operation: WorkOperation, input: object) => Promise<WorkDetail>;

function unsupported(): never {
  throw new UnsupportedOperationError("Orgate can send a message, and get or cancel a task.");
}

function noPushes(): never {
  throw new PushNotificationNotSupportedError("Orgate sends no notifications. Get the task to see its state.");
}

/** A2A's methods, in terms of the queue. */
export function requestHandler(url: string, run: CallOperation, waitsByDefault: boolean): A2ARequestHandler {
  const onTask =
    (operation: WorkOperation) =>
    async (request: { id: unknown }): Promise<Task> => {
      // The SDK passes on the parameters of 0.3 unchecked.
      if (typeof request.id !== "string") throw new RequestMalformedError("params.id must be the id of a task.");
      const { id, contextId } = readTaskId(request.id);
      return toTask(await run(operation, { id }), contextId);
    };
  return {
    getAgentCard: async () => AgentCard.fromJSON(agentCard(url, "1.0")),
    async sendMessage({ message, configuration, metadata }) {
      if (!message) throw new RequestMalformedError("params.message is missing.");
      if (message.taskId)
        throw new UnsupportedOperationError("A task takes one message. Send this one with no taskId.");
      if (configuration?.taskPushNotificationConfig) noPushes();
      const work = await run(sendOutsideWork, {
        agentId: message.metadata?.agentId ?? metadata?.agentId,
        text: message.parts.map(textOf).join("\n\n"),
        messageId: message.messageId,
        wait: configuration ? !configuration.returnImmediately : waitsByDefault,
      });
      return toTask(work, message.contextId);
    },
    getTask: onTask(readOutsideWork),
    cancelTask: onTask(cancelOutsideWork),
    listTasks: unsupported,
    sendMessageStream: unsupported,
    resubscribe: unsupported,
    getAuthenticatedExtendedAgentCard: unsupported,
    createTaskPushNotificationConfig: noPushes,
    getTaskPushNotificationConfig: noPushes,
    listTaskPushNotificationConfigs: noPushes,
    deleteTaskPushNotificationConfig: noPushes,
  };
}

/** A file is refused and not dropped, or the agent would work from half a message. */
function textOf({ content }: Part): string {
  if (content?.$case === "text") return content.value;
  if (content?.$case === "data") return JSON.stringify(content.value);
  throw new ContentTypeNotSupportedError("A message may hold only text and data parts.");
}
