/** Stands in for a secret inside a text that is shown. */
export const MASK = "********";
