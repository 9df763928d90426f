export { changePairs } from "./change-pairs";
export { checkDelegation } from "./check";
export { getDelegation } from "./get-delegation";
export { reviewPairs } from "./review-pairs";
export { saveDelegation } from "./save-delegation";
export { saveSettings } from "./save-settings";
