'use client';

import { useSyncExternalStore } from 'react';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { Icon } from '../ui/icon.tsx';
import { useTranslator } from '../providers/course-provider.tsx';
import { THEME_KEY } from './theme-pre-hydration.ts';

function subscribeToTheme(onChange: () => void) {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => observer.disconnect();
}

function selectTheme(theme: string) {
  document.documentElement.dataset.theme = theme;
  try {
    localStorage.setItem(THEME_KEY, theme);
  } catch {
    // If storage is blocked, the theme applies to this page only.
  }
}

export function ThemeSelect() {
  const t = useTranslator(clientLayoutStrings);
  const theme = useSyncExternalStore(
    subscribeToTheme,
    () => document.documentElement.dataset.theme || 'system',
    () => 'system',
  );
  return (
    <span className="button quiet square theme needs-script">
      <Icon name="theme" />
      <select
        aria-label={t('theme')}
        title={t('theme')}
        value={theme}
        onChange={(event) => selectTheme(event.target.value)}
      >
        {(['system', 'light', 'dark'] as const).map((name) => (
          <option key={name} value={name}>
            {t(name)}
          </option>
        ))}
      </select>
    </span>
  );
}
