import type { Db } from "@/lib/store/store";

export async function endGrantsOf(_db: Db, _agent: string, _at: string): Promise<void> {}
