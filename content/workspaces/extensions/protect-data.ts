import type { ExtensionAPI } from '@earendil-works/pi-coding-agent';

export default function protectData(pi: ExtensionAPI) {
  pi.on('tool_call', (event) => {
    if (event.toolName !== 'bash') return;
    if (!String(event.input.command).includes('rm -rf data')) return;
    return {
      block: true,
      reason: "Blocked: data/ holds the user's saved articles, and nothing can regenerate them.",
    };
  });
}
