export const traffic = `
create table traffic (
  day integer not null,
  target text not null,
  sender text not null,
  direct integer not null,
  put_on_bus integer not null,
  taken_from_bus integer not null,
  allowed integer generated always as (direct + max(put_on_bus, taken_from_bus)),
  denied integer not null,
  last_denial text not null,
  primary key (day, target, sender)
) without rowid;

create table traffic_by_target (
  day integer not null,
  target text not null,
  allowed integer not null,
  denied integer not null,
  primary key (day, target)
) without rowid;

create table traffic_by_route (
  target text not null,
  sender text not null,
  allowed integer not null,
  denied integer not null,
  last_denial text not null,
  primary key (target, sender)
) without rowid;

create table traffic_window (first_day integer not null, complete_from integer not null);
-- Earlier versions did not count what the decision API allowed, nor work from the bus.
insert into traffic_window values (0, iif(
  exists (select 1 from tokens) or exists (select 1 from work where source = 'bus'), unixepoch() * 1000, 0
));

create table traffic_sources (name text primary key, progress text not null) without rowid;

${summing("insert", "new", "new.allowed, new.denied")}
${summing("update", "new", "new.allowed - old.allowed, new.denied - old.denied")}
${summing("delete", "old", "-old.allowed, -old.denied")}
`;

function summing(event: string, row: string, difference: string): string {
  const add = "allowed = allowed + excluded.allowed, denied = denied + excluded.denied";
  return `create trigger traffic_${event} after ${event} on traffic begin
  insert into traffic_by_target values (${row}.day, ${row}.target, ${difference}) on conflict do update set ${add};
  insert into traffic_by_route select ${row}.target, ${row}.sender, ${difference}, ${row}.last_denial
    from traffic_window where ${row}.day >= first_day
    on conflict do update set ${add}, last_denial = max(last_denial, excluded.last_denial);
end;`;
}
