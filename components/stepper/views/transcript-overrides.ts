import { createContext, type ReactNode } from 'react';

export interface TranscriptOverrides {
  /** Returns `undefined` to keep the default rendering of a response's `text`. */
  renderModelText?: (text: string) => ReactNode;
  /** Returns what follows the card of the executed call `callId`. */
  renderCallFooter?: (callId: string) => ReactNode;
  /** The list item of the response that a real model is streaming. */
  liveResponse?: ReactNode;
  /** Replaces the content of the Transcript view. */
  transcript?: ReactNode;
}

/** Lets a page extend the transcript with code that lessons do not download. */
export const TranscriptOverridesContext = createContext<TranscriptOverrides>({});
