import { useState, type ReactNode } from 'react';
import { ACTION_LABEL_KEYS, consoleStrings } from '#lib/i18n/console.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import type { Translate } from '#lib/i18n/translator.ts';
import {
  getKind,
  getWork,
  isAchieved,
  type DisplacementReason,
  type RecordKey,
  type RecordValues,
  type Version,
} from '#lib/progress/records.ts';
import { listVersions, restoreVersion } from '#lib/progress/versions.ts';
import { EMPTY_DRAFT, listUnsentCalls } from '#machines/practice/draft.ts';
import type { UserAction } from '#machines/types/events.ts';
import { useCourse, useTranslator } from '../providers/course-provider.tsx';
import { useProgressSelector } from '../providers/progress-provider.tsx';
import './versions.css';

const REASON_KEYS = {
  edit: 'beforeEdit',
  reset: 'beforeReset',
  restore: 'beforeRestore',
  import: 'setAsideByImport',
  replace: 'replacedByOtherWork',
} as const satisfies Record<DisplacementReason, string>;

const formatCall = ({ tool, args }: { tool: string; args: Record<string, unknown> }) =>
  `${tool} ${String(args.command ?? args.path ?? '')}`;

/** Returns the text of a version, or one line for each of its turns, calls or user actions. */
function formatWork(key: string, version: Version, t: Translate<keyof typeof consoleStrings.texts>): string {
  const kind = getKind(key);
  if (kind === 'position')
    return new URLSearchParams(version.value as string)
      .getAll('do')
      .map((action) => {
        const [name = '', , , ...text] = action.split('*');
        const label = Object.hasOwn(ACTION_LABEL_KEYS, name)
          ? t(ACTION_LABEL_KEYS[name as UserAction])
          : name;
        return [label, text.join('*')].filter(Boolean).join(': ');
      })
      .join('\n');
  if (kind === 'exercise')
    return (version.value as RecordValues['exercise']).turns
      .map(
        ({ say, calls }, index) =>
          `${index + 1}. ${[say, ...calls.map(formatCall)].filter(Boolean).join(', ')}`,
      )
      .join('\n');
  if (kind !== 'response') return getWork(key, version);
  const draft = { ...EMPTY_DRAFT, ...(version.value as RecordValues['response']) };
  return [...listUnsentCalls(draft).map(formatCall), draft.answer].filter(Boolean).join('\n');
}

interface VersionItemProps {
  recordKey: RecordKey;
  version: Version;
  /** Says where the version belongs. */
  children?: ReactNode;
  onRestore: () => void;
}

/** Give each item its index as `key`, so that the button keeps the focus when versions are swapped. */
export function VersionItem({ recordKey, version, children, onRestore }: VersionItemProps) {
  const { store, locale } = useCourse();
  const [t, consoleT] = [useTranslator(progressStrings), useTranslator(consoleStrings)];
  const { savedAt, reason } = version;
  const kind = getKind(recordKey);
  const name = t((reason && REASON_KEYS[reason]) ?? 'otherVersion');
  return (
    <li>
      {children}
      <p>
        {isAchieved(version) && (
          <span className="badge good">{t(kind === 'answer' ? 'versionRight' : 'versionPassed')}</span>
        )}{' '}
        <b>{name}</b>{' '}
        <small>
          {savedAt > 0 &&
            new Date(savedAt).toLocaleString(locale.language, { dateStyle: 'medium', timeStyle: 'short' })}
        </small>
      </p>
      <pre tabIndex={0} role="group" aria-label={name} data-kind={kind}>
        {formatWork(recordKey, version, consoleT)}
      </pre>
      <button
        onClick={() => {
          restoreVersion(store, recordKey, version);
          onRestore();
        }}
      >
        {t('restore')}
      </button>
    </li>
  );
}

/** The versions of one record, inside the widget that it belongs to. */
export function Versions({ recordKey }: { recordKey: RecordKey }) {
  const t = useTranslator(progressStrings);
  const { store } = useCourse();
  const [isRestored, setRestored] = useState(false);
  // The record changes at every keystroke, and this list rarely does.
  useProgressSelector(
    () =>
      listVersions(recordKey, store.get(recordKey))
        .map(({ savedAt, reason }) => `${savedAt}${reason}`)
        .join(),
    recordKey,
  );
  const versions = useProgressSelector(() => true) ? listVersions(recordKey, store.get(recordKey)) : [];
  if (versions.length === 0) return null;
  return (
    <details className="needs-script" onBlur={() => setRestored(false)}>
      <summary>{t('ownVersions', { n: versions.length })}</summary>
      <ul className="versions" aria-label={t('alternatives')}>
        {versions.map((version, index) => (
          <VersionItem key={index} {...{ recordKey, version }} onRestore={() => setRestored(true)} />
        ))}
      </ul>
      <p role="status">{isRestored && t('restoredHere')}</p>
    </details>
  );
}
