import type { ReactNode } from 'react';
import { questionStrings } from '#lib/i18n/questions.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

interface CardProps {
  id: string;
  kind: string;
  prompt?: ReactNode;
  /** The verdict, or a message that names the missing input. */
  message?: { text: string; right?: boolean };
  actions: ReactNode;
  children: ReactNode;
}

/** The frame that every kind of question shares. */
export function Card({ id, kind, prompt, message, actions, children }: CardProps) {
  return (
    <div id={id} className="question" role="group" aria-labelledby={`${id}-prompt`}>
      <div id={`${id}-prompt`} className="prompt">
        <p className="label" data-search-ignore="">
          {kind}
        </p>
        {prompt}
      </div>
      <div data-search-ignore="">
        {children}
        <div className="actions needs-script">
          {actions}
          <b
            role="status"
            className={message?.right === undefined ? undefined : message.right ? 'good' : 'bad'}
          >
            {message?.text}
          </b>
        </div>
      </div>
    </div>
  );
}

const BADGE_CLASSES = { isRight: 'good', isRightlyOmitted: 'good', isDistractor: '', isWrong: 'bad' };

/** `isDistractor` marks an unselected option of a single-choice question. The other verdicts judge the learner's choice. */
export function Reason({ verdict, children }: { verdict: keyof typeof BADGE_CLASSES; children: ReactNode }) {
  const t = useTranslator(questionStrings);
  return (
    <div className="reason">
      <span className={`badge ${BADGE_CLASSES[verdict]}`}>{t(verdict)}</span>
      <div>{children}</div>
    </div>
  );
}

/** One button that checks and then offers another try, so that the focus stays on it. */
export function CheckButton({
  isChecked,
  right,
  check,
  retry,
}: {
  isChecked: boolean;
  right?: boolean;
  check: () => void;
  retry: () => void;
}) {
  const t = useTranslator(questionStrings);
  return (
    <button className={isChecked ? undefined : 'primary'} onClick={isChecked ? retry : check}>
      {t(right ? 'clear' : isChecked ? 'retry' : 'check')}
    </button>
  );
}
