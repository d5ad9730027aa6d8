import { createContext, type ReactNode } from 'react';

export interface TranscriptOverrides {
  /** Returns `undefined` to keep the default rendering of a response's `text`. */
  renderModelText?: (text: string) => ReactNode;
  /** Replaces the content of the Transcript view. */
  transcript?: ReactNode;
}

/** Lets a page extend the transcript with code that lessons do not download. */
export const TranscriptOverridesContext = createContext<TranscriptOverrides>({});
