import { defineConfig } from "vitest/config";

const SYSTEM_TESTS = "test/**/*.system.test.ts";
// Generous, because a test that fails only on a busy machine tells nothing.
const patience = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.ts"], exclude: [SYSTEM_TESTS], ...patience } },
      { test: { name: "system", include: [SYSTEM_TESTS], ...patience } },
    ],
  },
});
