import { headers } from "next/headers";
import { preload } from "react-dom";

/**
 * Has a reply download beside the page's scripts, and not after them. Only on a full load: otherwise the page may
 * have the data already, and the browser would keep the unused reply and hand it out later, out of date.
 */
export async function preloadApi(path: string): Promise<void> {
  if ((await headers()).get("sec-fetch-dest") === "document") preload(path, { as: "fetch", crossOrigin: "anonymous" });
}
