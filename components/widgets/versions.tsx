import { useState } from 'react';
import { ACTION_LABEL_KEYS, consoleStrings } from '#lib/i18n/console.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import type { Translate } from '#lib/i18n/translator.ts';
import {
  getKind,
  getLearnerInput,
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
  if (kind !== 'response') return getLearnerInput(key, version);
  const draft = { ...EMPTY_DRAFT, ...(version.value as RecordValues['response']) };
  return [...listUnsentCalls(draft).map(formatCall), draft.answer].filter(Boolean).join('\n');
}

function VersionItem({
  recordKey,
  version,
  onRestore,
}: {
  recordKey: RecordKey;
  version: Version;
  onRestore: () => void;
}) {
  const { locale } = useCourse();
  const [t, consoleT] = [useTranslator(progressStrings), useTranslator(consoleStrings)];
  const { savedAt, reason } = version;
  const kind = getKind(recordKey);
  const name = t((reason && REASON_KEYS[reason]) ?? 'otherVersion');
  const time = new Date(savedAt).toLocaleString(locale.language, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <div className="version" role="group" aria-label={name}>
      <p>
        <b>{name}</b> {savedAt > 0 && <small>{t('lastEdited', { time })}</small>}{' '}
        {isAchieved(version) && (
          <span className="badge good">
            {t(kind === 'answer' ? 'versionRight' : kind === 'code' ? 'versionPassed' : 'versionSolved')}
          </span>
        )}
      </p>
      <pre tabIndex={0} data-kind={kind}>
        {formatWork(recordKey, version, consoleT)}
      </pre>
      {/* The second click of a double click would restore whichever version has taken this one's position. */}
      <button onClick={({ detail }) => detail < 2 && onRestore()}>{t('restore')}</button>
    </div>
  );
}

function useVersions(recordKey: RecordKey) {
  const { store } = useCourse();
  // The record changes at every keystroke, and this list rarely does.
  const signature = useProgressSelector(
    () =>
      listVersions(recordKey, store.get(recordKey))
        .map(({ savedAt, reason }) => `${savedAt}${reason}`)
        .join(),
    recordKey,
  );
  return signature ? listVersions(recordKey, store.get(recordKey)) : [];
}

/** The versions of one record. `restoredMessage` confirms a restore. */
export function VersionList({
  recordKey,
  restoredMessage,
}: {
  recordKey: RecordKey;
  restoredMessage: string;
}) {
  const { store } = useCourse();
  const [restoredIndex, setRestoredIndex] = useState<number>();
  // Keyed by index, so that the button keeps the focus when versions are swapped.
  return useVersions(recordKey).map((version, index) => (
    <div key={index} onBlur={() => setRestoredIndex(undefined)}>
      <VersionItem
        {...{ recordKey, version }}
        onRestore={() => {
          restoreVersion(store, recordKey, version);
          setRestoredIndex(index);
        }}
      />
      <small role="status">{index === restoredIndex && restoredMessage}</small>
    </div>
  ));
}

/** The versions of one record, inside the widget that it belongs to. */
export default function Versions({ recordKey }: { recordKey: RecordKey }) {
  const t = useTranslator(progressStrings);
  const versionCount = useVersions(recordKey).length;
  return (
    versionCount > 0 && (
      <details className="needs-script">
        <summary>{t('ownVersions', { n: versionCount })}</summary>
        <VersionList recordKey={recordKey} restoredMessage={t('restoredHere')} />
      </details>
    )
  );
}
