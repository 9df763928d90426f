import type { Check } from "../finding";

export const checkBrokenGuardrails: Check = () => [];
