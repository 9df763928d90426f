// Until now a token recorded only its maker's name: an email, token:<name> or shell:<user>. Tokens' names can repeat,
// so a token gets an owner only if every chain of makers that fits leads to the same account.
export const tokenOwners = `
alter table tokens add column owner text references user on delete set null;

with recursive makers (token, made_by, made_at) as (
  select id, created_by, created_at from tokens
  union
  select makers.token, parent.created_by, parent.created_at
  from makers join tokens parent on makers.made_by = 'token:' || parent.name
  where parent.role = 'admin' and parent.created_at <= makers.made_at
    and (parent.revoked_at is null or parent.revoked_at >= makers.made_at)
)
update tokens set owner = (
  select case when count(distinct coalesce(user.id, '')) = 1 then max(user.id) end
  from makers left join user on user.email = makers.made_by and user.createdAt <= makers.made_at
  where makers.token = tokens.id and makers.made_by not like 'token:%'
);
`;
