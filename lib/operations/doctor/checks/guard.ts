import type { Check } from "../finding";

export const checkGuards: Check = () => [];
