/** A range of text that holds a secret. `name` is the variable or key that the secret is assigned to. */
export interface SecretFinding {
  start: number;
  end: number;
  kind: string;
  name?: string;
}

export interface CredentialFinding extends SecretFinding {
  /** `false` if the value may be an example or an identifier. It is masked, but is reported only in a log. */
  isConfident: boolean;
}

/** Sorts `findings` and merges those that overlap. The outermost finding supplies the kind. */
export function mergeFindings(findings: Iterable<SecretFinding>): SecretFinding[] {
  const merged: SecretFinding[] = [];
  for (const { start, end, kind, name } of [...findings].sort((a, b) => a.start - b.start || b.end - a.end)) {
    const previous = merged.at(-1);
    if (previous && start < previous.end) {
      previous.end = Math.max(previous.end, end);
      if (name) previous.name ??= name;
    } else merged.push({ start, end, kind, ...(name && { name }) });
  }
  return merged;
}

/** Yields each match of `pattern` (flags `dg`) with the range and text of its last participating group. */
export function* matchValues(text: string, pattern: RegExp) {
  for (const match of text.matchAll(pattern)) {
    const [start, end] = match.indices!.findLast(Boolean)!;
    yield { start, end, value: text.slice(start, end), match };
  }
}
