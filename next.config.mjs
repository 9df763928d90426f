// Plain JavaScript, because `orgate serve` loads this at every start and TypeScript would load Next's compiler too.

/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` does this once, for the command line and the pages together.
  typescript: { ignoreBuildErrors: true },
};
