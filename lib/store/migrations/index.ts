import { absences } from "./absences";
import { core } from "./core";
import { creators } from "./creators";
import { grants } from "./grants";
import { oversight } from "./oversight";
import { recentWork } from "./recent-work";
import { tokenOwners } from "./token-owners";
import { work } from "./work";

/** The database's version is the number of these that it has had. A released one never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  core,
  work,
  grants,
  oversight,
  recentWork,
  creators + tokenOwners + absences,
];
