export { getHistoryEntry } from "./get-entry";
export { listHistory } from "./list-history";
export { undoChange } from "./undo-change";
