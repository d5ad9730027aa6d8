/** Replaces `node:zlib`, which just-bash imports for gzip and which browsers lack. */
export function gzipSync(): never {
  throw new Error('compression is not available here');
}

export const gunzipSync = gzipSync;
export const constants = {};
