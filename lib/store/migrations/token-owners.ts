export const tokenOwners = ``;
