// What a manager, an agent or a service may know of. Every list, count and single read asks here.
export { agentsVisibleTo, visibleAgent } from "./agents";
export { editsVisibleTo, HIDDEN, type VisibleEdits } from "./edits";
export { grantsOf, grantsVisibleTo, visibleChain } from "./grants";
export { routesVisibleTo } from "./routes";
export { Selection } from "./selection";
export { workOf, workVisibleTo, type VisibleWork } from "./work";
export { agentsMeantBy } from "./names";
