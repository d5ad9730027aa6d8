/** Defines the UTF-8 encoder with which the tools count bytes, because QuickJS has none. */

class Utf8Encoder {
  encode = (text: string) =>
    Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), (byte) => byte.charCodeAt(0));
}

if (!('TextEncoder' in globalThis)) Object.assign(globalThis, { TextEncoder: Utf8Encoder });
