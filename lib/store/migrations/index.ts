import { absences } from "./absences";
import { core } from "./core";
import { creators } from "./creators";
import { grants } from "./grants";
import { history } from "./history";
import { lists } from "./lists";
import { obstacles } from "./obstacles";
import { oversight } from "./oversight";
import { queueing } from "./queueing";
import { recentWork } from "./recent-work";
import { results } from "./results";
import { tokenOwners } from "./token-owners";
import { traffic } from "./traffic";
import { work } from "./work";

/** The database's version is the number of these that it has had. A released one never changes: add another. */
export const MIGRATIONS: readonly string[] = [
  core,
  work,
  grants,
  oversight,
  recentWork,
  creators + tokenOwners + absences + history + lists + queueing + traffic + results + obstacles,
];
