import { questionAnsweringAgent } from '#machines/simulation/question-answering-agent.ts';
import WhatNext, { type WhatNextProps } from './what-next.tsx';

export default function AgentWhatNext(props: WhatNextProps) {
  return <WhatNext {...props} agent={questionAnsweringAgent} />;
}
