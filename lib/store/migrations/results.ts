export const results = `
alter table tokens add column reaches text not null default '';
update tokens set reaches = '*' where role = 'service' and scopes like '%a2a%';

alter table work add column wants_reply integer not null default 0;
alter table work add column reply_grant text;
create index work_taken on work (started_at) where state = 'running' and dispatcher is null;

alter table runs add column place text not null default '';
update runs set place = id;
alter table runs add column awaits text;
alter table runs add column waits_until text;
`;
