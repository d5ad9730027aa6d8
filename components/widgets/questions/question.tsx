'use client';

import { useEffect, type ReactNode } from 'react';
import { questionStrings } from '#lib/i18n/questions.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useChoices } from './answer.ts';
import { Card, CheckButton, Reason } from './card.tsx';

export interface Parts {
  id: string;
  prompt?: ReactNode;
  options: ReactNode[];
  reasons: ReactNode[];
}

interface QuestionProps extends Parts {
  /** The id in saved progress, if it is not the element's. */
  answerId?: string;
  correctIndexes: number[];
  multiple?: boolean;
  kind?: string;
  onVerdict?: (isRight: boolean) => void;
}

export function Question({
  id,
  answerId = id,
  prompt,
  options,
  reasons,
  correctIndexes,
  multiple = correctIndexes.length > 1,
  kind,
  onVerdict,
}: QuestionProps) {
  const t = useTranslator(questionStrings);
  const answer = useChoices(answerId, correctIndexes, (given) => given.length > 0);
  const { given, isChecked } = answer;
  useEffect(() => onVerdict?.(answer.right ?? false), [onVerdict, answer.right]);
  const verdict = answer.right
    ? 'right'
    : given.every((index) => correctIndexes.includes(index))
      ? 'incomplete'
      : 'wrong';
  const message = isChecked
    ? { text: t(verdict), right: answer.right }
    : answer.isInputMissing
      ? { text: t('chooseFirst') }
      : undefined;
  const toggleChoice = (index: number) =>
    given.includes(index) ? given.filter((other) => other !== index) : [...given, index];
  const omittedVerdict = multiple ? 'isRightlyOmitted' : 'isDistractor';
  const getOptionVerdict = (index: number) =>
    correctIndexes.includes(index) ? 'isRight' : given.includes(index) ? 'isWrong' : omittedVerdict;
  return (
    <Card
      id={id}
      kind={kind ?? t(multiple ? 'many' : 'one')}
      prompt={prompt}
      message={message}
      actions={<CheckButton {...answer} />}
    >
      {options.map((option, index) => (
        <div key={index} className="option">
          <label>
            <input
              type={multiple ? 'checkbox' : 'radio'}
              name={id}
              checked={given.includes(index)}
              onChange={() => answer.selectChoices(multiple ? toggleChoice(index) : [index])}
            />
            <span>{option}</span>
          </label>
          {/* A wrong answer shows only its own reasons, so that there is still something to retry. */}
          {isChecked && (answer.right || given.includes(index)) && reasons[index] && (
            <Reason verdict={getOptionVerdict(index)}>{reasons[index]}</Reason>
          )}
        </div>
      ))}
    </Card>
  );
}
