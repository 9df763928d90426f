export const results = `
alter table tokens add column reaches text not null default '';
update tokens set reaches = '*' where role = 'service' and scopes like '%a2a%';
`;
