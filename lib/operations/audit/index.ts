export { exportAudit } from "./export-audit";
export { getDenials } from "./get-denials";
export { listAudit } from "./list-audit";
export { verifyAudit } from "./verify-audit";
