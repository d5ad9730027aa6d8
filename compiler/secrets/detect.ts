import { findAssignments } from './assignments.ts';
import type { CredentialFinding } from './finding.ts';
import { findFormats } from './formats.ts';
import { findPrivateKeys } from './private-keys.ts';
import { findProviderTokens } from './secretlint.ts';

/** Returns every possible credential in `text`. The findings are unsorted and may overlap. */
export async function detectCredentials(
  text: string,
  inCredentialFile = false,
): Promise<CredentialFinding[]> {
  return [
    ...findPrivateKeys(text),
    ...(await findProviderTokens(text)),
    ...findFormats(text, inCredentialFile),
    ...findAssignments(text, inCredentialFile),
  ];
}
