function* listAncestors(start: Window) {
  for (let current = start; ; current = current.parent) {
    yield current;
    if (!current.parent || current.parent === current) return;
  }
}

/** Returns the nearest global `name` in this window and its ancestors, or else in the top window's opener and its ancestors. */
export function findInheritedGlobal<Value>(name: string): Value | undefined {
  const opener: Window | null = window.top?.opener;
  for (const candidate of [...listAncestors(window), ...(opener ? listAncestors(opener) : [])]) {
    try {
      const value = Reflect.get(candidate, name);
      if (value) return value;
    } catch {
      // The window has another origin.
    }
  }
}
