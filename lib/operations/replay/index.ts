export { reviewPairs } from "./review-pairs";
