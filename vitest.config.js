import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps,tooling}/*/test/**/*.test.ts"],
    maxWorkers: "100%",
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // Built packages load as users load them. Vite's module runner would also slow their hot loops.
    server: { deps: { external: [/\/dist\//] } },
  },
});
