import type { Context } from "../operation";

export async function addSampleGrants(_context: Context): Promise<void> {}
