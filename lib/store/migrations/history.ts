export const history = `
create index changes_by_undone on changes (undoes) where undoes is not null;
create table change_subjects (
  subject text not null, change_id integer not null, placed text not null,
  primary key (subject, change_id, placed)
) without rowid;
`;
