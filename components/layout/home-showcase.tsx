import { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { formatSentences } from '#lib/logs/diagnosis/finding.ts';
import type { ShowcaseItem, ShowcasePreview } from '#lib/site-data.ts';
import { getServerTranslator } from '../providers/server-translator.ts';
import { getServerPageUrl } from '../providers/site-metadata.ts';
import { CodeLines } from '../ui/code-lines.tsx';
import { Icon } from '../ui/icon.tsx';
import { HomeRun } from './home-run.tsx';

type PreviewProps<Kind> = Extract<ShowcasePreview, { kind: Kind }>;

function SteeringPreview({ messages }: PreviewProps<'steering'>) {
  const t = getServerTranslator(stepperStrings);
  return (
    <dl className="steering-preview">
      {messages.map(({ role, text }, index) => (
        <div key={index} className={`role-${role}`}>
          <dt>{t(role === 'user' ? 'you' : 'model')}</dt>
          <dd dir="auto">{text}</dd>
        </div>
      ))}
    </dl>
  );
}

function DiagnosisPreview({ finding, shares }: PreviewProps<'diagnosis'>) {
  const t = getServerTranslator(diagnosisStrings);
  return (
    <figure className="diagnosis-preview">
      <figcaption>
        <b>{formatSentences(finding, t)}</b> <small>{getServerTranslator(layoutStrings)('sampleLog')}</small>
      </figcaption>
      <dl>
        {shares.map(({ source, percent }) => (
          <div key={source}>
            <dt>{t(source)}</dt>
            <dd>
              <span style={{ width: `${percent}%` }} />
              {t.formatNumber(Math.round(percent))}%
            </dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}

function Preview({ preview }: { preview: ShowcasePreview }) {
  switch (preview.kind) {
    case 'run':
      return <HomeRun run={preview.run} />;
    case 'steering':
      return <SteeringPreview {...preview} />;
    case 'diagnosis':
      return <DiagnosisPreview {...preview} />;
    case 'level':
      return (
        <pre dir="ltr">
          <CodeLines lines={preview.lines} />
        </pre>
      );
  }
}

/** One card for each activity of the course. Only a run's preview has client code. */
export function HomeShowcase({ items }: { items: ShowcaseItem[] }) {
  const t = getServerTranslator(layoutStrings);
  return (
    <ol className="showcase" aria-label={t('showcase')}>
      {items.map(({ title, summary, path, preview }, index) => (
        <li key={index} data-preview-kind={preview.kind}>
          <header>
            <h2>
              <a href={getServerPageUrl(path)}>
                {title} <Icon name="next" />
              </a>
            </h2>
            {summary && <p>{summary}</p>}
          </header>
          <Preview preview={preview} />
        </li>
      ))}
    </ol>
  );
}
