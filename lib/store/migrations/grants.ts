export const grants = `
create table grants (
  id text not null primary key, parent text references grants, delegator text not null, delegate text not null,
  terms text not null, expires text not null, inherited integer not null,
  created_at text not null, created_by text not null, revoked_at text, revoked_by text
);
create index grants_by_parent on grants (parent);
create index grants_by_delegator on grants (delegator);
create index grants_by_delegate on grants (delegate);
create index grants_by_expiry on grants (expires);

create table grant_usage (
  grant_id text not null primary key references grants, uses integer not null, refusals integer not null,
  last_used_at text, recent_refusals text not null
);
`;
