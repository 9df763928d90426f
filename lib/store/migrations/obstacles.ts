export const obstacles = `
alter table turns add column obstacle text;
`;
