import { z } from 'zod';
import type { GlossaryEntry } from '#lib/widget-data.ts';
import { slugify } from '../fs/names.ts';
import {
  formatSuggestion,
  type SourceLocation,
  type DiagnosticCollector,
} from '../diagnostics/diagnostics.ts';
import { createTextSchema } from '../yaml/schema-helpers.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';

export const glossarySchema = z
  .record(z.string(), createTextSchema())
  .describe('Each term, with what it means. Backticks mark code.');

export class Glossary {
  readonly terms: GlossaryEntry[];
  readonly #diagnostics: DiagnosticCollector;

  constructor(yaml: YamlFile | undefined, diagnostics: DiagnosticCollector, language = 'en') {
    this.#diagnostics = diagnostics;
    this.terms = Object.entries(yaml?.parse(glossarySchema) ?? {})
      .map(([term, meaning]) => ({ id: slugify(term), term, meaning }))
      .sort((a, b) => a.term.localeCompare(b.term, language));
    for (const term of this.terms) {
      const firstWithId = this.terms.find(({ id }) => id === term.id);
      if (firstWithId !== term)
        yaml?.addError(
          [term.term],
          `"${term.term}" and "${firstWithId?.term}" have the same glossary id.`,
          'Remove one of them.',
        );
    }
  }

  /** Finds the entry for `word`, ignoring case and an English plural suffix. */
  resolveTerm(word: string, location: SourceLocation): GlossaryEntry | undefined {
    const spellings = ['', 's', 'es'].map((ending) => slugify(word).replace(new RegExp(`${ending}$`), ''));
    const [entry] = spellings.flatMap((spelling) => this.terms.filter(({ id }) => id === spelling));
    const knownTerms = this.terms.map(({ term }) => term);
    return (
      entry ??
      this.#diagnostics.addError(
        location,
        `The glossary has no "${word}".`,
        formatSuggestion(word, knownTerms, 'Add it to glossary.yaml.'),
      )
    );
  }
}
