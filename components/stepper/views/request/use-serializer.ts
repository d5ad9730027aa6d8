import { useEffect, useState } from 'react';
import type { RequestFormat } from '#machines/player/machine.ts';
import { chatCompletionsSerializer } from '#machines/provider/chat-completions/serializer.ts';
import { messagesSerializer } from '#machines/provider/messages/serializer.ts';
import type { Serializer } from '#machines/provider/types.ts';

/** The Responses serializer is loaded when it is first selected. Until it arrives, OpenAI's other one is returned. */
export function useSerializer(formatName: RequestFormat): Serializer {
  const [responsesSerializer, setResponsesSerializer] = useState<Serializer>(chatCompletionsSerializer);
  useEffect(() => {
    if (formatName !== 'responses') return;
    import('#machines/provider/responses/serializer.ts').then(
      (module) => setResponsesSerializer(module.responsesSerializer),
      // An updater's error reaches the panel's error boundary.
      (error) =>
        setResponsesSerializer(() => {
          throw error;
        }),
    );
  }, [formatName]);
  return { anthropic: messagesSerializer, openai: chatCompletionsSerializer, responses: responsesSerializer }[
    formatName
  ];
}
