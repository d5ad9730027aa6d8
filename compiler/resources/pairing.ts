/**
 * Pairs each of `translations` with the one of `originals` that has the same key, if that key is unique on both sides.
 * Each later function in `keyFunctions` breaks the ties of the one before it. Position is never used, because an author
 * may reorder either side.
 */
export function pairByUniqueKey<Item>(
  originals: Item[],
  translations: Item[],
  [getKey, ...tieBreakers]: ((item: Item) => unknown)[],
): [translation: Item, original: Item][] {
  if (!getKey) return [];
  const serializeKey = (item: Item) => JSON.stringify(getKey(item));
  const originalsByKey = Map.groupBy(originals, serializeKey);
  return [...Map.groupBy(translations, serializeKey)].flatMap(([key, items]): [Item, Item][] => {
    const candidates = originalsByKey.get(key) ?? [];
    const [[translation], [original]] = [items, candidates];
    return translation && original && items.length === 1 && candidates.length === 1
      ? [[translation, original]]
      : pairByUniqueKey(candidates, items, tieBreakers);
  });
}
