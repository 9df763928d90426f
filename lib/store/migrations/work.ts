export const work = `
create table work (
  seq integer primary key autoincrement, id text not null unique, source text not null, source_id text,
  step integer, name text, sender text not null, target text not null, prompt text not null,
  depth integer not null, by_autopilot integer not null, delegation_id text, owner text, created_by text,
  message_id text unique, state text not null, attempt integer not null default 0, dispatcher text, pid integer,
  reason text, message text, output text, error_output text, exit_code integer,
  created_at text not null, started_at text, finished_at text
);
create index work_by_state on work (state, target);
create index work_by_source on work (source_id) where source_id is not null;

create table tasks (
  seq integer primary key autoincrement, id text not null unique, title text not null, description text not null,
  status text not null, priority text not null, created_by text not null, assigned_to text, result text,
  depth integer not null, by_autopilot integer not null, delegation_id text,
  created_at text not null, updated_at text not null
);

create table plans (
  seq integer primary key autoincrement, id text not null unique, goal text not null, created_by text not null,
  state text not null, created_at text not null
);

create table schedules (
  seq integer primary key autoincrement, id text not null unique, name text not null, cron text not null,
  cron_timezone text not null, task text not null, sender text not null, target text not null,
  depth integer not null, by_autopilot integer not null, delegation_id text, next_at text, created_at text not null
);

create table autopilot_rules (
  seq integer primary key autoincrement, id text not null unique, name text not null, event text not null,
  filter text, target text not null, prompt text not null, enabled integer not null, created_at text not null
);

create table autopilot_marks (agent text primary key, at text not null);
`;
