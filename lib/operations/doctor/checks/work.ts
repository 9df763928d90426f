import type { Check } from "../finding";

export const checkWork: Check = () => [];
