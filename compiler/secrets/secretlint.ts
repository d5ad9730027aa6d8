import type { CredentialFinding } from './finding.ts';
import { isPlaceholder } from './values.ts';

// Secretlint deduplicates messages in quadratic time, so it gets the text in overlapping chunks.
const CHUNK_LENGTH = 32_000;
const CHUNK_OVERLAP = 2000;

// filter-comments would let a "secretlint-disable" comment switch detection off. The other rules report a whole URL or
// file, where formats.ts reports the secret's own range.
const EXCLUDED_RULE = /-(?:filter-comments|basicauth|database-connection-string|gcp|privatekey)$/;
// An account ID is no credential, and the range of AWSSecretAccessKey starts at the name. assignments.ts finds that key.
const EXCLUDED_MESSAGES = new Set(['AWSAccountID', 'AWSSecretAccessKey']);

async function loadLinter() {
  const [{ lintSource }, { rules }, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // The profiler retains performance entries for every rule of every call. Its version must match @secretlint/core's.
  secretLintProfiler.setEnabled(false);
  const config = {
    rules: rules
      .filter(({ meta }) => !EXCLUDED_RULE.test(meta.id))
      .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
  };
  return (content: string) =>
    lintSource({
      source: { content, filePath: 'text.txt', ext: '.txt', contentType: 'text' },
      options: { config, maskSecrets: false },
    });
}

let linter: ReturnType<typeof loadLinter> | undefined;

/** Finds the provider tokens that Secretlint's recommended preset knows. */
export async function findProviderTokens(text: string): Promise<CredentialFinding[]> {
  const lint = await (linter ??= loadLinter());
  const findings: CredentialFinding[] = [];
  for (let offset = 0; offset < text.length; offset += CHUNK_LENGTH) {
    // Most rules reject a token that follows a letter, which the n of an escaped newline is.
    const chunk = text.slice(offset, offset + CHUNK_LENGTH + CHUNK_OVERLAP).replaceAll(/\\[nt]/g, '  ');
    for (const { ruleId, messageId, range } of (await lint(chunk)).messages) {
      if (EXCLUDED_MESSAGES.has(messageId) || isPlaceholder(chunk.slice(...range))) continue;
      const kind = `${ruleId.replace(/.*rule-/, '')} token`;
      if (/[A-Z\d]/.test(chunk.slice(...range)) || range[1] - range[0] > 30)
        findings.push({ start: offset + range[0], end: offset + range[1], kind, isConfident: true });
    }
  }
  return findings;
}
