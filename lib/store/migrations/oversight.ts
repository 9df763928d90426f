export const oversight = `
create table guardrails (
  id integer primary key autoincrement, kind text not null,
  from_type text not null, from_name text not null, to_type text not null, to_name text not null,
  note text not null, created_at text not null, created_by text not null,
  unique (from_type, from_name, to_type, to_name)
);

create table requests (
  id integer primary key autoincrement, at text not null,
  requester_id text not null, requester text not null, agent text not null,
  operation text not null, input text not null, note text not null, status text not null,
  closed_at text, closed_by text, answer text, change_id integer
);
create index requests_by_requester on requests (requester_id, status);
`;
