import { requestStrings } from '#lib/i18n/request.ts';
import { chatCompletionsSerializer } from '#machines/provider/chat-completions/serializer.ts';
import { formatJsonLines } from '#machines/request/json-lines.ts';
import type { Exchange } from '#machines/types/run-script.ts';
import { useTranslator } from '../../../providers/course-provider.tsx';
import { LazyDetails } from '../../../ui/lazy-details.tsx';
import { Lines } from './json.tsx';

/** Shows a request of a learner's loop as it was sent. Its tool schemas are folded. */
export function ExchangeView({ exchange }: { exchange?: Exchange }) {
  const t = useTranslator(requestStrings);
  if (!exchange) return <p className="request-empty">{t('noRequest')}</p>;
  const { tools, ...request } = Object(exchange.request);
  return (
    <div className="request-view">
      <div role="group" aria-label={t('request')}>
        <p className="request-heading">
          <b>
            {t('request')} {exchange.turn}
          </b>{' '}
          {`POST ${chatCompletionsSerializer.path}`}
        </p>
        {tools !== undefined && (
          <LazyDetails className="request-empty" summary={<code>tools</code>}>
            {() => <Lines lines={formatJsonLines(tools)} />}
          </LazyDetails>
        )}
        <Lines lines={formatJsonLines(request)} />
      </div>
      {exchange.status > 0 && (
        <div role="group" aria-label={t('response')} className="request-response json-row">
          <p className="request-heading" data-when="now">
            <b>{t('response')}</b> {exchange.status}
          </p>
          <Lines lines={formatJsonLines(exchange.response)} />
        </div>
      )}
    </div>
  );
}
