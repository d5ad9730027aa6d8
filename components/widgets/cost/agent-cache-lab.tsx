import type { WidgetProps } from '#lib/widget-data.ts';
import { getAgentDefinition } from '#machines/simulation/agents.ts';
import CacheLab from './cache-lab.tsx';

export default function AgentCacheLab(props: WidgetProps<'CacheLab'>) {
  return <CacheLab {...props} agent={getAgentDefinition(props.run)} />;
}
