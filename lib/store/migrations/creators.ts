export const creators = ``;
