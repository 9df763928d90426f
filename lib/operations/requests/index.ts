export { approveRequest, declineRequest, withdrawRequest } from "./answer-request";
export { listRequests } from "./list-requests";
export { sendRequest } from "./send-request";
