export const THEME_KEY = 'turn-by-turn-theme';

/** Runs before the first paint, which prevents a flash of the wrong theme or of the no-script layout. */
function applyStoredTheme(key: string) {
  const root = document.documentElement;
  root.className = 'js';
  const readTheme = () => {
    try {
      root.dataset.theme = localStorage.getItem(key) ?? 'system';
    } catch {
      // If storage is blocked, the system theme applies.
    }
  };
  readTheme();
  // Another tab can change the theme, also while this page is prerendered or in the back/forward cache.
  for (const name of ['storage', 'pageshow', 'prerenderingchange']) addEventListener(name, readTheme, true);
}

export const THEME_INLINE_SCRIPT = `(${applyStoredTheme})(${JSON.stringify(THEME_KEY)})`;
