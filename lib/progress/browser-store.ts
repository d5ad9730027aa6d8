import { ProgressStore } from './store.ts';
import type { LargeTextStorage } from './text-storage.ts';

/** Another tab has written to storage, or the page comes from the back-forward cache or a prerender. */
const REFRESH_EVENTS = ['storage', 'pageshow', 'prerenderingchange'];

export const getStoragePrefix = (courseId: string, basePath: string) =>
  `turn-by-turn:${courseId}@${basePath}:`;

/** The store of a page. IndexedDB and the migrations are loaded only when the learner's records need them. */
export class BrowserStore extends ProgressStore {
  /** Every record has been read and migrated. */
  isReady = false;
  readonly #location: { prefix: string; basePath: string };
  #opening?: Promise<void>;
  #inspectedEntries = '[]';

  constructor(courseId: string, basePath: string) {
    const prefix = globalThis.lmsSession?.storagePrefix ?? getStoragePrefix(courseId, basePath);
    let opening: Promise<LargeTextStorage> | undefined;
    const openStorage = () =>
      (opening ??= import('./large-texts.ts').then((module) => module.openLargeTexts(prefix)));
    super({
      prefix,
      getStorage: () => localStorage,
      largeTexts: {
        get: async (id) => (await openStorage()).get(id),
        set: async (id, text) => (await openStorage()).set(id, text),
        delete: async (id) => (await openStorage()).delete(id),
        clear: async () => (await openStorage()).clear(),
      },
    });
    this.#location = { prefix, basePath };
  }

  /** Calls `start` once the store is ready, synchronously if it can be. Returns a function that cancels or stops it. */
  runWhenReady(start: () => (() => void) | void): () => void {
    this.#opening ??= this.#openStorage();
    let stop: (() => void) | void;
    let isCancelled = false;
    const run = () => void (isCancelled || (stop = start()));
    if (this.isReady) run();
    else void this.#opening.then(run);
    return () => {
      isCancelled = true;
      stop?.();
    };
  }

  async #openStorage() {
    for (const name of REFRESH_EVENTS) addEventListener(name, () => this.#load(), true);
    addEventListener('beforeunload', (event) => this.hasWorkAtRisk() && event.preventDefault());
    const loading = this.#load();
    if (loading) await loading;
    globalThis.lmsSession?.attachStore(this);
    this.isReady = true;
    this.notifyAllListeners();
  }

  /** Returns a promise only if there is asynchronous work to do. */
  #load(): Promise<void> | undefined {
    const { resetCount } = this;
    this.refresh();
    // The address would otherwise reopen an attempt that the reset erased.
    if (this.resetCount !== resetCount) history.replaceState(history.state, '', location.pathname);
    if (!this.isIdle) return this.waitUntilIdle().then(() => this.#load());
    if (JSON.stringify(this.listUnreadable()) === this.#inspectedEntries && !this.#hasOtherItems()) return;
    return this.#migrate();
  }

  #hasOtherItems() {
    try {
      const names = [...Object.keys(localStorage), ...Object.keys(sessionStorage)];
      return !this.isReady && names.some((name) => /^(name:turn-by-turn:|turn-by-turn:\/)/.test(name));
    } catch {
      return false;
    }
  }

  async #migrate() {
    try {
      const { migrateStore, migrateOtherItems } = await import('./migrate.ts');
      await migrateStore(this);
      migrateOtherItems(this, { ...this.#location, localStorage, sessionStorage });
      this.#inspectedEntries = JSON.stringify(this.listUnreadable());
    } catch {
      // The download failed. The entries stay as they are, and are migrated by the next page.
    }
  }
}
