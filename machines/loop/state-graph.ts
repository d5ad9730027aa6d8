import type { AnyStateNode } from 'xstate';
import { loopMachine } from './machine.ts';

const getLeafStates = (node: AnyStateNode): AnyStateNode[] =>
  node.type === 'atomic' ? [node] : Object.values(node.states).flatMap(getLeafStates);

const getStateName = (node: AnyStateNode) => node.path.join('.');

/** The loop machine's atomic states and transitions. A transition to a compound state targets its first child. */
export const LOOP_STATE_GRAPH = getLeafStates(loopMachine.root).map((node) => ({
  name: getStateName(node),
  key: node.key,
  transitions: [...[...node.transitions.values()].flat(), ...(node.always ?? [])].flatMap(
    ({ target = [], guard, eventType }) =>
      target.map((targetName) => ({
        targetName: getStateName(getLeafStates(targetName)[0] ?? targetName),
        conditionKey: typeof guard === 'string' ? guard : eventType,
      })),
  ),
}));
