import type { ScheduledUserAction } from '../simulation/environment.ts';
import type { UserAction } from '../types/events.ts';
import {
  REQUEST_FORMATS,
  VIEW_NAMES,
  type PlayerContext,
  type PlayerState,
  type ViewName,
} from './machine.ts';

const ACTIONS: UserAction[] = ['prompt', 'steer', 'followUp', 'dequeue', 'escape', 'approve', 'deny'];

/** The highest step that a link may request. It bounds the simulation of an infinite run. */
const MAX_LINKED_STEP = 20_000;
const MAX_LINKED_ACTIONS = 200;

/** Serializes a player state as a URL fragment. Browsers do not send fragments, so typed messages stay private. */
export function serializePlayerState(
  id: string,
  { stepIndex, view, requestFormat, options, userActions }: PlayerState,
): string {
  const params = new URLSearchParams({ run: id, step: `${stepIndex + 1}`, view, mode: options.mode });
  if (requestFormat) params.set('format', requestFormat);
  if (options.gate) params.set('gate', options.gate);
  if (options.usesTextProtocol) params.set('as', 'text');
  if (options.gatePattern !== undefined) params.set('match', options.gatePattern);
  for (const { action, triggerEvent, delayMs = '', text } of userActions) {
    params.append('do', [action, triggerEvent, delayMs, ...(text === undefined ? [] : [text])].join('*'));
  }
  return `#${params}`;
}

export const getPlayerLink = (
  id: string,
  { stepIndex, view, requestFormat, playback: { options, userActions } }: PlayerContext,
) => serializePlayerState(id, { stepIndex, view, requestFormat, options, userActions });

function parseUserAction(value: string): ScheduledUserAction[] {
  const [name, triggerEvent, delayText, ...text] = value.split('*');
  const action = ACTIONS.find((known) => known === name);
  if (!action || !triggerEvent || !/^\d{0,6}$/.test(delayText ?? '')) return [];
  return [
    {
      triggerEvent,
      delayMs: delayText ? Number(delayText) : undefined,
      action,
      text: text.length > 0 ? text.join('*') : undefined,
    },
  ];
}

/** Parses a URL fragment for the stepper `id`. Missing and invalid parameters take their default values. */
export function parsePlayerState(
  fragment: string,
  id: string,
  initialState: PlayerState,
): PlayerState | undefined {
  const params = new URLSearchParams(fragment.replace(/^#/, ''));
  if (params.get('run') !== id) return undefined;
  const parseEnumParameter = <T extends string>(name: string, values: readonly T[]) =>
    values.find((value) => value === params.get(name)?.toLowerCase());
  return {
    stepIndex: Math.min(Number.parseInt(params.get('step') ?? '') || 1, MAX_LINKED_STEP) - 1,
    view: parseEnumParameter('view', VIEW_NAMES) ?? initialState.view,
    requestFormat: parseEnumParameter('format', REQUEST_FORMATS),
    options: {
      ...initialState.options,
      mode: parseEnumParameter('mode', ['parallel', 'sequential'] as const) ?? initialState.options.mode,
      gate: parseEnumParameter('gate', ['ask', 'rule'] as const),
      usesTextProtocol: params.get('as') === 'text' || undefined,
      gatePattern: params.get('match') ?? undefined,
    },
    userActions: params.getAll('do').slice(0, MAX_LINKED_ACTIONS).flatMap(parseUserAction),
  };
}

/** The parts of a player state for which a stepper has controls. */
export interface AvailableControls {
  views: readonly ViewName[];
  mode: boolean;
  gate: boolean;
  protocol: boolean;
  userActions: boolean;
}

/** Resets each part of the state that has no control to its default, since the learner could not change it back. */
export function restrictPlayerState(
  state: PlayerState,
  initialState: PlayerState,
  controls: AvailableControls,
): PlayerState {
  const { gate, gatePattern } = (controls.gate ? state : initialState).options;
  const { mode } = (controls.mode ? state : initialState).options;
  const { usesTextProtocol } = (controls.protocol ? state : initialState).options;
  const userActions = state.userActions.filter(({ action }) =>
    action === 'approve' || action === 'deny' ? gate === 'ask' : controls.userActions,
  );
  return {
    ...state,
    view: controls.views.includes(state.view) ? state.view : initialState.view,
    options: { ...state.options, mode, gate, usesTextProtocol, gatePattern },
    userActions,
  };
}
