import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';

// The engines import files as text, which Node 26 supports only with `--experimental-import-text`.
registerHooks({
  load(url, context, loadNext) {
    if (context.importAttributes?.type !== 'text') return loadNext(url, context);
    const source = `export default ${JSON.stringify(readFileSync(new URL(url), 'utf8'))};`;
    return { format: 'module', source, shortCircuit: true };
  },
});

export const { createNodeCommandRunner } = await import('#compiler/runtime/node-runner.ts');
