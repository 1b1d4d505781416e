/** Seeded, so that a run can be repeated. FUZZ_RUNS=100000 FUZZ_SEED=2 searches further. */
export const FUZZING = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) };
