export { getChartPairs, getReach } from "./chart";
export { getMatrix, getMatrixNames } from "./matrix";
