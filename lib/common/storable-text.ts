import * as z from "zod";

/** SQLite would cut a text short at a NUL. */
export const storableText = z.string().refine((text) => !text.includes("\0"), "Must not contain a NUL character");
