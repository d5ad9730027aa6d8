const MAX_SEED = 100_000;

/** The seed varies the names in a scenario, so that a loop cannot hard-code them. */
export const generateSeed = () => Math.floor(Math.random() * MAX_SEED);
