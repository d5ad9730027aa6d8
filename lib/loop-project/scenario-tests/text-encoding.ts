/** Defines the UTF-8 codec that the tools use to count and truncate output, because QuickJS has none. */

class Utf8Encoder {
  encode = (text: string) =>
    Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), (byte) => byte.charCodeAt(0));
}

class Utf8Decoder {
  decode = (bytes: Uint8Array) => decodeURIComponent(bytes.toHex().replace(/../g, '%$&'));
}

if (!('TextEncoder' in globalThis))
  Object.assign(globalThis, { TextEncoder: Utf8Encoder, TextDecoder: Utf8Decoder });
