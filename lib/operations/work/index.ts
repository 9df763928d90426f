export { cancelWork, retryWork } from "./control-work";
export { assignWork } from "./queue-work";
export { getDispatchStatus, getWork, listWork } from "./read-work";
export { receiveWebhook } from "./webhook";
