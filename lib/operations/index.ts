// Every operation that a route can name. Commands and MCP import the few that they need directly, to start quickly.
export * from "./accounts";
export * from "./agents";
export * from "./audit";
export { listOrgVersions, restoreOrg } from "./changes/restore-org";
export * from "./chart";
export * from "./connect";
export * from "./delegation";
export * from "./doctor";
export * from "./grants";
export * from "./guardrails";
export { getHealth } from "./health";
export * from "./history";
export * from "./import";
export { getPulse } from "./pulse";
export * from "./recovery";
export * from "./replay";
export * from "./requests";
export * from "./work";
