export { addTeamMember, deployTeam } from "./deploy-team";
export { exportCsv } from "./export-csv";
export { getImportProgress, importCsv } from "./import-csv";
export { listTeams, readTeam } from "./offer-teams";
