import type { Topic } from "@/components/api/pulse";

/** Work is kept in the database, but who sees it and what it waits for depend on the org. */
export const WORK_TOPICS: Topic[] = ["store", "org"];
