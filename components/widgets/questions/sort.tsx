'use client';

import { questionStrings } from '#lib/i18n/questions.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { useChoices } from './answer.ts';
import { Card, CheckButton, Reason } from './card.tsx';
import type { Parts } from './question.tsx';

const UNPLACED = -1;

export function Sort({
  id,
  prompt,
  options,
  reasons,
  groups,
  correctGroups,
  labels,
  order,
}: Parts & { groups: string[]; correctGroups: number[]; labels: string[]; order: number[] }) {
  const t = useTranslator(questionStrings);
  const answer = useChoices(
    id,
    correctGroups,
    (given) => given.length > 0 && !given.includes(UNPLACED),
    order,
  );
  const { given, isChecked } = answer;
  const message = isChecked
    ? { text: t(answer.right ? 'right' : 'wrong'), right: answer.right }
    : answer.isInputMissing
      ? { text: t('sortFirst') }
      : undefined;
  const assignGroup = (index: number, group: number) =>
    answer.selectChoices(
      correctGroups.map((_, other) => (other === index ? group : (given[other] ?? UNPLACED))),
    );
  return (
    <Card id={id} kind={t('sort')} prompt={prompt} message={message} actions={<CheckButton {...answer} />}>
      {options.map((option, index) => (
        <div key={index} className="option">
          <div className="case">
            <span>{option}</span>
            <RadioGroup
              label={labels[index] ?? ''}
              options={groups.map((name, group) => [group, name])}
              value={given[index]}
              onChange={(group) => assignGroup(index, group)}
            />
          </div>
          {isChecked && (
            <Reason verdict={given[index] === correctGroups[index] ? 'isRight' : 'isWrong'}>
              {reasons[index]}
            </Reason>
          )}
        </div>
      ))}
    </Card>
  );
}
