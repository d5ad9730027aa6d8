import { growStrings } from '#lib/i18n/grow.ts';
import type { BacklogItem } from '#machines/grow/decision.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { Icon } from '../../ui/icon.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';

export function BacklogList({ items, openItems }: { items: BacklogItem[]; openItems: BacklogItem[] }) {
  const t = useTranslator(growStrings);
  return (
    <div className="grow-backlog">
      <p className="label">{t('backlog', { n: openItems.length })}</p>
      <ol>
        {items.map((item, index) => (
          <li key={index} data-closed={!openItems.includes(item)}>
            <span className="grow-checkbox">
              {!openItems.includes(item) && <Icon name="tick" label={t('closed')} />}
            </span>
            <span>
              <InlineCodeText text={item.task} />{' '}
              {!item.run && <span className="badge bad">{t('waits')}</span>}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}
