import type { ProgressStore } from '../progress/store.ts';
import type { LmsSession, TrackedCourse } from './contract.ts';
import { collectOutcomes, computeResult, restoreOutcomes } from './outcomes.ts';
import { hashKey, parseSuspendData, serializeSuspendData, type SuspendState } from './suspend-data.ts';

/** The SCORM 1.2 runtime API. Some LMSs return a boolean where the standard has `"true"` or `"false"`. */
export interface ScormApi {
  LMSInitialize(argument: ''): string | boolean;
  LMSGetValue(element: string): string;
  LMSSetValue(element: string, value: string): string | boolean;
  LMSCommit(argument: ''): string | boolean;
  LMSFinish(argument: ''): string | boolean;
  LMSGetLastError(): string | number;
}

const STATUS_ELEMENT = 'cmi.core.lesson_status';
const LOCATION_ELEMENT = 'cmi.core.lesson_location';
const SCORE_ELEMENT = 'cmi.core.score.raw';
const SUSPEND_DATA_ELEMENT = 'cmi.suspend_data';

const isSuccess = (result: string | boolean) => String(result) === 'true';

/** Formats `durationMs` as a `CMITimespan`, HH:MM:SS. */
function formatTimespan(durationMs: number) {
  const seconds = Math.floor(durationMs / 1000);
  return [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60]
    .map((count) => String(count).padStart(2, '0'))
    .join(':');
}

/** One session with the LMS. Each change is committed at once, because browsers block requests from an unloading page. */
export class ScormSession implements LmsSession {
  readonly storagePrefix: string;
  readonly #api: ScormApi;
  readonly #course: TrackedCourse;
  readonly #onCommit: (hasSucceeded: boolean) => void;
  readonly #startTime = performance.now();
  readonly #initialLocation: string;
  readonly #values = new Map<string, string>();
  readonly #uncommittedElements = new Set<string>();
  #state: SuspendState;
  #isFinished = false;

  /** Throws if the LMS refuses the session or a read, since a write would then replace results that were not read. */
  constructor(api: ScormApi, course: TrackedCourse, onCommit: (hasSucceeded: boolean) => void) {
    this.#api = api;
    this.#course = course;
    this.#onCommit = onCommit;
    if (!isSuccess(api.LMSInitialize('')))
      throw new Error(`LMSInitialize failed with error ${api.LMSGetLastError()}.`);
    this.#initialLocation = this.#readValue(LOCATION_ELEMENT);
    this.#state = parseSuspendData(this.#readValue(SUSPEND_DATA_ELEMENT)) ?? {
      attemptId: crypto.getRandomValues(new BigUint64Array(1)).join(''),
      minimumScore: Number(this.#readValue(SCORE_ELEMENT)) || 0,
      routeHash: '',
      outcomes: new Map(),
    };
    const learnerId = encodeURIComponent(this.#readValue('cmi.core.student_id'));
    this.storagePrefix = `turn-by-turn:${course.id}@lms/${learnerId}/${this.#state.attemptId}:`;
    if (!['completed', 'passed', 'failed'].includes(this.#readValue(STATUS_ELEMENT)))
      this.#setValue(STATUS_ELEMENT, 'incomplete');
    this.#setValue('cmi.core.exit', 'suspend');
    this.#setValue(SUSPEND_DATA_ELEMENT, serializeSuspendData(this.#state));
    this.commitChanges();
  }

  /** Returns the one of `pageFiles` that was open last in the previous session. */
  findResumeFile = (pageFiles: string[]) => pageFiles.find((file) => hashKey(file) === this.#initialLocation);

  savePageFile(file: string) {
    // A path can exceed the element's limit of 255 characters.
    this.#setValue(LOCATION_ELEMENT, hashKey(file));
    this.commitChanges();
  }

  attachStore(store: ProgressStore) {
    restoreOutcomes(store, this.#course, this.#state, true);
    this.#reportProgress(store);
    let isScheduled = false;
    store.subscribe(() => {
      if (isScheduled) return;
      isScheduled = true;
      queueMicrotask(() => {
        try {
          this.#reportProgress(store);
        } finally {
          isScheduled = false;
        }
      });
    });
  }

  /** Sends the values that have changed, including those of a failed commit. */
  commitChanges() {
    if (this.#isFinished || this.#uncommittedElements.size === 0) return;
    this.#updateSessionTime();
    const results = [...this.#uncommittedElements].map((element) =>
      this.#api.LMSSetValue(element, this.#values.get(element) ?? ''),
    );
    const hasSucceeded = [...results, this.#api.LMSCommit('')].every(isSuccess);
    if (hasSucceeded) this.#uncommittedElements.clear();
    this.#onCommit(hasSucceeded);
  }

  finishSession() {
    if (this.#isFinished) return;
    this.#updateSessionTime();
    this.commitChanges();
    this.#isFinished = true;
    this.#api.LMSFinish('');
  }

  #reportProgress(store: ProgressStore) {
    // A reset or cleared storage removes records, which must not lower the result.
    restoreOutcomes(store, this.#course, this.#state, false);
    this.#state = { ...this.#state, ...collectOutcomes(store, this.#course) };
    this.#setValue(SUSPEND_DATA_ELEMENT, serializeSuspendData(this.#state));
    const { isComplete, score } = computeResult(store, this.#course);
    if (score !== undefined) {
      this.#setValue('cmi.core.score.min', '0');
      this.#setValue('cmi.core.score.max', '100');
      this.#setValue(SCORE_ELEMENT, String(Math.max(score, this.#state.minimumScore)));
    }
    if (isComplete && this.#values.get(STATUS_ELEMENT) !== 'passed')
      this.#setValue(STATUS_ELEMENT, 'completed');
    this.commitChanges();
  }

  #updateSessionTime() {
    this.#setValue('cmi.core.session_time', formatTimespan(performance.now() - this.#startTime));
  }

  #readValue(element: string) {
    const value = String(this.#api.LMSGetValue(element) ?? '');
    const errorCode = Number(this.#api.LMSGetLastError());
    if (errorCode) throw new Error(`LMSGetValue("${element}") failed with error ${errorCode}.`);
    this.#values.set(element, value);
    return value;
  }

  #setValue(element: string, value: string) {
    if (this.#values.get(element) !== value) this.#uncommittedElements.add(element);
    this.#values.set(element, value);
  }
}
