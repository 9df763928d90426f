// Every operation that a route can name. Commands and MCP import the few that they need directly, to start quickly.
import "./change-hooks";

export * from "./accounts";
export * from "./agents";
export * from "./audit";
export * from "./autopilot";
export * from "./chart";
export * from "./connect";
export * from "./delegation";
export * from "./doctor";
export * from "./grants";
export * from "./guardrails";
export { getHealth } from "./health";
export * from "./history";
export * from "./import";
export * from "./plans";
export { getPulse } from "./pulse";
export * from "./recovery";
export * from "./requests";
export * from "./sample";
export * from "./schedules";
export * from "./settings";
export * from "./tasks";
export * from "./work";
