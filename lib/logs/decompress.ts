import { LogError } from './tree.ts';

type Format = 'gzip' | 'zstd';
/** Throws if the platform cannot decompress `format`. */
export type Decompressor = (file: Blob, format: Format) => ReadableStream<Uint8Array<ArrayBuffer>>;

const MAGIC_NUMBERS = [
  ['gzip', [0x1f, 0x8b]],
  ['zstd', [0x28, 0xb5, 0x2f, 0xfd]],
] as const;

export const decompressWithWebStreams: Decompressor = (file, format) =>
  file.stream().pipeThrough(new DecompressionStream(format as CompressionFormat));

/**
 * Returns the decompressed bytes of a gzip or Zstandard `file`, and any other `file` unchanged. Decompression stops at
 * the first chunk past `maxByteCount`, so a larger result is incomplete.
 */
export async function decompressLog(file: Blob, maxByteCount: number, decompress = decompressWithWebStreams) {
  const head = new Uint8Array(await file.slice(0, 4).arrayBuffer());
  const [format] = MAGIC_NUMBERS.find(([, bytes]) => bytes.every((byte, i) => head[i] === byte)) ?? [];
  if (!format) return file;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined;
  let byteCount = 0;
  try {
    reader = decompress(file, format).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      if ((byteCount += chunk.value.length) > maxByteCount) await reader.cancel();
    }
  } catch {
    throw new LogError(reader ? 'damagedArchive' : 'compressed');
  }
  return new Blob(chunks);
}
