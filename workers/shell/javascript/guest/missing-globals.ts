/** `node-inspect-extracted` enumerates `Atomics` as it loads, and this build of QuickJS has none. */
Object.assign(globalThis, { Atomics: {} });
