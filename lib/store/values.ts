import type { Db } from "./store";

export async function readValue(db: Db, key: string): Promise<string | undefined> {
  return (await db.selectFrom("kept").select("value").where("key", "=", key).executeTakeFirst())?.value;
}

export async function writeValue(db: Db, key: string, value: string): Promise<void> {
  await db.replaceInto("kept").values({ key, value }).execute();
}
