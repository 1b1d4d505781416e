import { defineConfig } from "vitest/config";

const SYSTEM_TESTS = "test/**/*.system.test.ts";
// Generous, because a test that fails only on a busy machine tells nothing.
const patience = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    // The default leaves a core idle, which on a small CI machine is half of them.
    maxWorkers: "100%",
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: [SYSTEM_TESTS], ...patience } },
      { test: { name: "system", include: [SYSTEM_TESTS], ...patience } },
    ],
  },
});
