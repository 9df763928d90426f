export const queueing = `
create index work_waiting on work (target) where state = 'queued';
create index work_waiting_alike on work (target, json_array(sender, source, delegation_id)) where state = 'queued';
create index work_waiting_by_sender on work (sender, owner, iif(source = 'autopilot', source_id, null))
  where state = 'queued' and source != 'schedule';
create index work_open_firings on work (source_id) where source = 'schedule' and state in ('queued', 'running');
create index schedules_due on schedules (next_at);

create index work_by_end on work (finished_at) where finished_at is not null and source != 'plan';
create index tasks_by_end on tasks (updated_at) where status in ('done', 'cancelled');
create index plans_ended on plans (created_at) where state in ('done', 'cancelled');

create table runs (id text not null primary key, work_id text not null, agent text not null);
insert or ignore into runs select dispatcher, id, target from work where state = 'running' and dispatcher is not null;

create table turns (
  turn integer primary key autoincrement, agent text not null unique,
  held integer not null default 0, arrivals integer not null default 0
);
create index turns_in_order on turns (held);
insert into turns (agent) select target from work where state = 'queued' group by target order by min(seq);

create trigger turn_on_arrival after insert on work when new.state = 'queued' begin
  insert into turns (agent) values (new.target) on conflict (agent) do update set held = 0, arrivals = arrivals + 1;
end;
create trigger turn_on_return after update of state on work when new.state = 'queued' begin
  insert into turns (agent) values (new.target) on conflict (agent) do update set held = 0, arrivals = arrivals + 1;
end;
create trigger turn_on_leaving after update of state on work when old.state = 'queued' begin
  delete from turns where agent = old.target
    and not exists (select 1 from work indexed by work_waiting where state = 'queued' and target = old.target);
end;
`;
