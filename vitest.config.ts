import { defineConfig } from "vitest/config";

const PACKAGE_TESTS = "tests/package/*.test.ts";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    setupFiles: "tests/support/setup.ts",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    silent: "passed-only",
    projects: [
      { extends: true, test: { name: "main", include: ["tests/**/*.test.ts"], exclude: [PACKAGE_TESTS] } },
      // These rebuild the project and need the npm registry, so they run apart from the rest.
      { extends: true, test: { name: "package", include: [PACKAGE_TESTS], testTimeout: 900_000 } },
    ],
  },
});
