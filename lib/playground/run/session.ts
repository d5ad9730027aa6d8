import type { UserMessage } from '#machines/types/events.ts';
import { listClosingEvents } from './interruption.ts';
import { RunHost } from './run-host.ts';
import { SessionLog } from './session-log.ts';
import {
  DEFAULT_POLICY,
  type RunControls,
  type RunPolicy,
  type RunServices,
  type SessionRecord,
  type Workspace,
} from './types.ts';

/**
 * A source of events: it starts one run of a loop on `host`, and appends the loop's events to `host.log`, from
 * `agent_start` to `agent_end`. It must append the `user_message` of `prompt` before it returns. Without `prompt`, the
 * run continues a conversation that an error, an abort or a limit ended.
 */
export type LoopDriver = (host: RunHost, prompt?: UserMessage) => RunControls;

/** A conversation with a real model in one workspace, and the reader's actions on it. */
export class LiveSession {
  readonly log: SessionLog;
  /** The session was restored in the middle of its latest run. */
  wasInterrupted = false;
  #policy = DEFAULT_POLICY;
  #run?: { host: RunHost; controls: RunControls };

  static create = (workspace: Workspace) =>
    new LiveSession({ workspace, startedAtMs: Date.now(), events: [], wireIds: {} });

  /** A run that is unfinished in `record` ends as if it had been aborted, because its requests ended with the page. */
  constructor(record: SessionRecord) {
    this.log = new SessionLog(record);
    if (!this.log.isRunning) return;
    this.wasInterrupted = true;
    for (const event of listClosingEvents(this.log.trace, record.draft))
      this.log.appendEvent(event, undefined, record.events.at(-1)?.timeMs);
  }

  setPolicy(policy: RunPolicy) {
    this.#policy = policy;
  }

  /** False for a session that has only been restored. */
  get hasStartedRun() {
    return this.#run !== undefined;
  }

  get gatedCall() {
    return this.#run?.host.gatedCall;
  }

  /** Does nothing while a run is in progress. */
  startRun(text: string | undefined, services: RunServices, driveLoop: LoopDriver) {
    if (this.log.isRunning) return;
    this.wasInterrupted = false;
    this.log.redactSecrets = services.redactSecrets;
    const host = new RunHost(this.log, services, () => this.#policy);
    const prompt = text === undefined ? undefined : this.#createMessage('prompt', text);
    this.#run = { host, controls: driveLoop(host, prompt) };
  }

  enqueueMessage(via: 'steer' | 'followUp', text: string) {
    if (!this.log.isRunning) return;
    const message = this.#createMessage(via, text);
    this.log.appendEvent({ type: 'user_action', action: via, message });
    this.#run?.controls.enqueueMessage(message);
  }

  /** Empties both queues, and returns the texts of their messages. */
  takeBackMessages = (): string[] =>
    this.log.listQueuedMessages().length > 0 ? this.#clearQueues('dequeue') : [];

  /** Aborts the run as Pi's Escape does, and returns the texts of the messages that were queued. */
  abortRun(): string[] {
    if (!this.log.isRunning || !this.#run || this.#run.host.signal.aborted) return [];
    const texts = this.#clearQueues('escape');
    this.#run.controls.abort();
    this.#run.host.abort();
    return texts;
  }

  answerGate(isApproved: boolean) {
    if (!this.gatedCall) return;
    this.log.appendEvent({ type: 'user_action', action: isApproved ? 'approve' : 'deny' });
    this.#run?.host.answerGate(isApproved);
  }

  #clearQueues(action: 'dequeue' | 'escape') {
    const dequeuedMessages = this.log.listQueuedMessages();
    this.log.appendEvent({ type: 'user_action', action, dequeuedMessages });
    this.#run?.controls.clearQueues();
    return dequeuedMessages.map(({ text }) => text);
  }

  #createMessage = (via: UserMessage['via'], text: string): UserMessage => ({
    id: this.log.trace.deliveries.size + 1,
    via,
    text: this.log.redactSecrets(text),
  });
}
