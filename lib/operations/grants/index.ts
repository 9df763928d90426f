export { createGrant } from "./create-grant";
export { getGrant, listGrants } from "./list-grants";
export { confirmStage, revokeGrant } from "./manage-grant";
export { checkPolicyText, getPolicies, listPolicyVersions, savePolicies } from "./policies";
export { tryRequest } from "./try-request";
