// Substitutes for Next's client-side navigation, which a site that links pages as documents never calls.

const createThrowingStub = (operation: string) => (): never => {
  throw new Error(`${operation} is not supported in a built site. Use <a href> or location.assign().`);
};

export const createMutableActionQueue = (state: unknown) => ({
  state,
  dispatch: createThrowingStub('Dispatching a router action'),
});

export const publicAppRouterInstance = Object.fromEntries(
  ['back', 'forward', 'prefetch', 'push', 'refresh', 'replace'].map((method) => [
    method,
    createThrowingStub(`router.${method}()`),
  ]),
);

export const createInitialRSCPayloadFromFallbackPrerender = createThrowingStub('A fallback prerender');
