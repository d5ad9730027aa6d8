import type { ProviderScript } from '#machines/provider/scripted-provider.ts';

export const PI_FILES = { 'a.txt': 'alpha\n', 'b.txt': 'beta\n' };
export const PI_ANSWER = 'The files hold alpha and beta.';
export const PI_RECORDING_URL = new URL('pi-recording.json', import.meta.url);
/** The scenario's requests are shorter than the default minimum. */
export const PI_PROVIDER_OPTIONS = { minCachedTokens: 1 };

const createReadCall = (path: string) => ({ tool: 'read', args: { path } });

export const PI_SCRIPT: ProviderScript = {
  turns: [
    {
      thinking: 'Both files are needed.',
      text: 'Reading both.',
      calls: [createReadCall('a.txt'), createReadCall('b.txt')],
      interleavesCalls: true,
    },
    {
      errors: [{ status: 529 }, { status: 0, dropsStream: true }],
      thinking: 'A third may exist.',
      calls: [createReadCall('c.txt')],
    },
    { text: PI_ANSWER, calls: [] },
  ],
};
