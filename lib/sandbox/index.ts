export { confine, type Confined } from "./confine";
export { environmentFor } from "./environment";
export type { Confinement } from "./run-view";
export { folderScope, type FolderScope } from "./scope";
export { sandboxStatus, type SandboxStatus } from "./status";
export { findProgram } from "./system";
