export { prunePairs } from "./prune-pairs";
export { runDoctor } from "./run-doctor";
