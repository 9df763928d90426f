// Plain JavaScript, because `orgate serve` loads this at every start and TypeScript would load Next's compiler too.

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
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
};
