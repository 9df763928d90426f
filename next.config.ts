import type { NextConfig } from "next";

export default {
  poweredByHeader: false,
  // `npm run typecheck` does this once, for the command line and the pages together.
  typescript: { ignoreBuildErrors: true },
} satisfies NextConfig;
