export const core = `
-- These four are better-auth's, with role and agent added to user.
create table user (
  id text not null primary key, name text not null, email text not null unique, emailVerified integer not null,
  image text, createdAt date not null, updatedAt date not null, role text not null, agent text
);
create table session (
  id text not null primary key, expiresAt date not null, token text not null unique, createdAt date not null,
  updatedAt date not null, ipAddress text, userAgent text, userId text not null references user on delete cascade
);
create table account (
  id text not null primary key, accountId text not null, providerId text not null,
  userId text not null references user on delete cascade, accessToken text, refreshToken text, idToken text,
  accessTokenExpiresAt date, refreshTokenExpiresAt date, scope text, password text,
  createdAt date not null, updatedAt date not null
);
create table verification (
  id text not null primary key, identifier text not null, value text not null, expiresAt date not null,
  createdAt date not null, updatedAt date not null
);
create index session_by_user on session (userId);
create index account_by_user on account (userId);

create table tokens (
  id text not null primary key, hash text not null unique, name text not null, role text not null, agent text,
  scopes text not null, created_at text not null, created_by text not null, revoked_at text
);

create table changes (
  id integer primary key autoincrement, uid text not null unique, at text not null,
  actor text not null, role text not null, via text not null, action text not null, note text, undoes integer,
  gained integer, lost integer, conflicts text not null, edit_count integer not null, edits text not null
);
create table removed_agents (id text not null primary key, at text not null);
create table kept (key text not null primary key, value text not null);
`;
