/** `node-inspect-extracted` enumerates `Atomics` as it loads, and this build of QuickJS has none. */
Object.assign(globalThis, { Atomics: {} });

// QuickJS lacks this method.
Object.assign(Array, {
  async fromAsync(items: AsyncIterable<unknown>, mapItem = (item: unknown, _index: number) => item) {
    const results: unknown[] = [];
    for await (const item of items) results.push(await mapItem(item, results.length));
    return results;
  },
});
