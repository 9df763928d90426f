export { editSettings } from "./edit-settings";
export { getSettings } from "./get-settings";
