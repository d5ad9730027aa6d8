'use client';

import { useSelector } from '@xstate/react';
import { createContext, use, useEffect, type ReactNode } from 'react';
import { isGoalMet } from '#machines/playback/run-summary.ts';
import { hasFinished, type PlayerContext } from '#machines/player/machine.ts';
import { getGoalId } from '#machines/types/run-script.ts';
import { useCourse } from '../providers/course-provider.tsx';
import type { PlayerActor } from '../stepper/use-player.ts';

const ParentOriginsContext = createContext<string[]>([]);

export function ParentOriginsProvider({ origins, children }: { origins: string[]; children: ReactNode }) {
  return <ParentOriginsContext value={origins}>{children}</ParentOriginsContext>;
}

/** The message is public, and docs/embedding.md describes it. It must not contain text that the learner typed. */
function createProgressMessage(course: string, context: PlayerContext) {
  const { playback, stepIndex } = context;
  const { run } = playback.source;
  const isFinished = hasFinished(context);
  return {
    type: 'turn-by-turn:progress',
    version: 1,
    course,
    run: run.name,
    step: stepIndex + 1,
    stepCount: playback.hasEnded ? playback.lastStepIndex + 1 : null,
    isFinished,
    goals: run.goals.map((goal) => ({
      id: getGoalId(goal),
      text: goal.text,
      isMet: isFinished && !context.isShared && isGoalMet(goal, playback.trace),
    })),
  };
}

/**
 * The browser delivers a message only if the parent has the target origin, and logs an error otherwise. To avoid those
 * errors, the targets are narrowed to the parent's origin where the browser discloses it.
 */
function listTargetOrigins(allowedOrigins: string[]): string[] {
  if (parent === window) return [];
  const parentOrigin = location.ancestorOrigins?.[0] ?? 'null';
  return allowedOrigins.filter((origin) => parentOrigin === 'null' || origin === parentOrigin);
}

/** Posts the progress of `player` to the parent page, on load and whenever it changes. */
export function ParentReporter({ player }: { player: PlayerActor }) {
  const allowedOrigins = use(ParentOriginsContext);
  const courseId = useCourse().id;
  // Serialized, so that a render that changes no field posts no message.
  const messageJson = useSelector(player, ({ context }) =>
    JSON.stringify(createProgressMessage(courseId, context)),
  );
  useEffect(() => {
    for (const origin of listTargetOrigins(allowedOrigins))
      parent.postMessage(JSON.parse(messageJson), origin);
  }, [allowedOrigins, messageJson]);
  return null;
}
