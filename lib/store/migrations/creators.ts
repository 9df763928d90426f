export const creators = `
alter table work rename column created_by to owner_name;
alter table tasks add column owner text;
alter table tasks add column owner_name text;
alter table tasks add column assigned_by text;
alter table plans add column owner text;
alter table plans add column owner_name text;
alter table schedules add column owner text;
alter table schedules add column owner_name text;

-- A step held only its maker's name. An account of that name is the maker if it is older than the step.
update work set owner_name = null where source = 'plan' and sender != 'dashboard';
update work set owner = (select id from user where email = work.owner_name and createdAt <= work.created_at)
  where source = 'plan' and sender = 'dashboard';
update plans set (owner, owner_name) = (select owner, owner_name from work where source_id = plans.id and step = 1);
`;
