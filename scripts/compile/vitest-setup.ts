import { compileStaleTargets } from './targets.ts';

/** Unit tests load the compiled workers. A test that builds a site compiles the app through `cli/bin.mjs`. */
export const setup = () => compileStaleTargets(['cli', 'workers']);
