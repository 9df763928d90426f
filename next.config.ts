import type { NextConfig } from "next";

// Only the build and `npm run dev` read this. `orgate serve` uses the copy that the build leaves in .next.
export default {
  poweredByHeader: false,
  // An open page asks for changes all the time, which would bury the errors in `npm run dev`.
  logging: { incomingRequests: false },
  devIndicators: { position: "bottom-right" },
  // `npm run typecheck` does this once, for the command line and the pages together.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Twenty small scripts cost a browser more than a few large ones.
    turbopackChunking: {
      minChunkSize: 200_000,
      maxMergeChunkSize: 600_000,
      maxChunkSize: 600_000,
      maxChunkCountPerGroup: 1,
    },
  },
} satisfies NextConfig;
