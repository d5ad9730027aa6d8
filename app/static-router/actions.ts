// Substitutes for Next's client-side navigation. Pages link as documents, so only a preview's `refresh` is called.

const createThrowingStub = (operation: string) => (): never => {
  throw new Error(`${operation} is not supported in a built site. Use <a href> or location.assign().`);
};

/** The only action is the next router state. */
export const createMutableActionQueue = (state: unknown) => ({
  state,
  dispatch: (nextState: unknown, setState: (state: unknown) => void) => setState(nextState),
});

export const publicAppRouterInstance = {
  ...Object.fromEntries(
    ['back', 'forward', 'prefetch', 'push', 'replace'].map((method) => [
      method,
      createThrowingStub(`router.${method}()`),
    ]),
  ),
  refresh: async () => (await import('./refresh.ts')).refreshPage(),
};

export const createInitialRSCPayloadFromFallbackPrerender = createThrowingStub('A fallback prerender');
