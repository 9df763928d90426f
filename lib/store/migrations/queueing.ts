export const queueing = ``;
