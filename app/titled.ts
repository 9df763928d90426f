import type { Metadata } from "next";
import { headers } from "next/headers";
import type { Text } from "@/lib/common/text";
import { languageOf } from "@/lib/server/language";

/** A page's document title in the viewer's language: `export const generateMetadata = titled(text.title)`. */
export function titled(title: Text): () => Promise<Metadata> {
  return async () => ({ title: title[languageOf(await headers())] });
}
