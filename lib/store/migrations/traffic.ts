export const traffic = ``;
