export { createGuardrail, deleteGuardrail, updateGuardrail } from "./edit-guardrails";
export { listGuardrails } from "./list-guardrails";
