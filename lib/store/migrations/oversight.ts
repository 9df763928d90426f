export const oversight = ``;
