export { connectAgent, connectAgents, disconnectAgent } from "./connect-agent";
export { removeServer, saveServer } from "./edit-servers";
export { getConnection } from "./get-connection";
export { setCapabilities } from "./set-capabilities";
