export { acceptLostFiles, endAgentAccess, resumeAgents } from "./choices";
export { getRecovery } from "./get-recovery";
export { listOrgVersions, restoreOrg } from "./restore-org";
