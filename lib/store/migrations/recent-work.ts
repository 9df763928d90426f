export const recentWork = `
create table recent_work (
  agent text not null, depth integer not null, by_autopilot integer not null, at text not null,
  primary key (agent, depth, by_autopilot)
) without rowid;
insert into recent_work select agent, 0, 1, at from autopilot_marks;
drop table autopilot_marks;

create index tasks_in_hand on tasks (assigned_to) where status = 'in_progress';
`;
