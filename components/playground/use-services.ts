import { useMemo } from 'react';
import { modelErrorStrings } from '#lib/i18n/model-errors.ts';
import { createModelClient } from '#lib/playground/model/client.ts';
import type { Connection } from '#lib/playground/model/connection.ts';
import { ModelError } from '#lib/playground/model/types.ts';
import { getErrorMessage } from '#lib/playground/run/tools.ts';
import type { RunServices } from '#lib/playground/run/types.ts';
import { redactKey } from '#lib/playground/model/redaction.ts';
import type { Language } from '#machines/types/run-script.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { loadRuntime, shellClient } from '../widgets/runtime/runtime.tsx';

/** Returns a function that creates the services of a run. The runtime loads at the first command, since loading delays a stream. */
export function useServices(connection: Connection) {
  const t = useTranslator(modelErrorStrings);
  const client = useMemo(() => createModelClient(connection), [connection]);
  return (language: Language): RunServices => {
    return {
      client,
      modelName: connection.model.trim(),
      describeError: (error) =>
        error instanceof ModelError
          ? `${t(error.kind, error.values)}\n${error.message}`.trim()
          : getErrorMessage(error),
      redactSecrets: (text) => redactKey(text, connection.apiKey.trim()),
      async runCommand(command, fileMap, signal) {
        const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
        await Promise.race([loadRuntime(language), aborted]);
        return shellClient.runCommand(command, fileMap, { language, signal });
      },
    };
  };
}
