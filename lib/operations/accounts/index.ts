export { createAccount, listAccounts, removeAccount, updateAccount } from "./accounts";
export { changeOwnPassword, createFirstAdmin, getSession, signIn, signOut } from "./sign-in";
export { createToken, listTokens, revokeToken } from "./tokens";
