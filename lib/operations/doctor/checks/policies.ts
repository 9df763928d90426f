import type { Check } from "../finding";

export const checkPolicies: Check = () => [];
