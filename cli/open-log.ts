import { openAsBlob, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import { createZstdDecompress } from 'node:zlib';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { replayStrings } from '#lib/i18n/replay.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import { LOG_ADAPTERS } from '#lib/logs/adapters/registry.ts';
import { decompressLog, decompressWithWebStreams, type Decompressor } from '#lib/logs/decompress.ts';
import { MAX_LOG_BYTES, readLog } from '#lib/logs/read.ts';
import { LogError } from '#lib/logs/tree.ts';

const t = createTranslator(replayStrings, { language: 'en', strings: {} });

/** Node's `DecompressionStream` lacks Zstandard. */
export const decompress: Decompressor = (file, format) =>
  format === 'zstd'
    ? (Readable.toWeb(
        Readable.from(file.stream()).compose(createZstdDecompress()),
      ) as ReturnType<Decompressor>)
    : decompressWithWebStreams(file, format);

/** Reads the log at `path`, and prints a warning if lines were skipped. */
export async function openLog(path: string) {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    const locations = LOG_ADAPTERS.map(({ agentName, location }) => `\n  ${agentName}: ${location}`);
    throw new UserError(`There is no file "${path}". To find a log:${locations.join('')}`);
  }
  const log = await decompressLog(await openAsBlob(path), MAX_LOG_BYTES, decompress)
    .then(readLog)
    .catch((error: unknown) => {
      if (!(error instanceof LogError)) throw error;
      const message = t(error.reason, { line: error.line, mb: MAX_LOG_BYTES / 1e6 });
      throw new UserError(`${path}${error.line ? `:${error.line}` : ''}: ${message}`);
    });
  const { skippedLines } = log;
  if (skippedLines.length > 0)
    console.error(
      `warning: ${path}: ${t('skipped', { n: skippedLines.length, lines: skippedLines.slice(0, 20).join(', ') })}`,
    );
  return log;
}
