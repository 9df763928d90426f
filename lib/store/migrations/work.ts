export const work = ``;
