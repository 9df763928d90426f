import * as z from "zod";

/** A list or an object that may come from a query string, where it is JSON text. */
export function jsonInQuery<Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess((given) => {
    try {
      return typeof given === "string" ? JSON.parse(given) : given;
    } catch {
      // The schema then says what it wanted instead.
      return given;
    }
  }, schema);
}
