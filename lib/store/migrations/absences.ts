export const absences = `
create table imprints (agent text not null primary key, imprint text not null, trashed text not null, missing_since text);
create index imprints_missing on imprints (missing_since) where missing_since is not null;
create table org_versions (
  id integer primary key autoincrement, replaced_at text not null, digest text not null, agents integer not null,
  head integer not null, tail integer not null, middle text not null
);
`;
