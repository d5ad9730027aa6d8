const NETWORK_GLOBALS = [
  ...['XMLHttpRequest', 'WebSocket', 'WebSocketStream', 'WebTransport', 'EventSource', 'FontFace'],
  ...['Worker', 'importScripts', 'caches', 'eval'],
];

/** Removes the property `name` from the global object and from its prototypes. */
function deleteGlobal(name: string) {
  for (let owner: object | null = globalThis; owner; owner = Object.getPrototypeOf(owner))
    Reflect.deleteProperty(owner, name);
}

function rejectCompilation(): never {
  throw new EvalError('This worker does not compile JavaScript from a string.');
}

/**
 * Limits this worker to the runtime's own files. A worker does not inherit its page's Content-Security-Policy, and
 * Python can reach JavaScript objects. Compilation is disabled because compiled code could call `import()`.
 */
export function restrictNetwork() {
  const runtimeUrl = new URL('.', import.meta.url).href;
  const { fetch: fetchResource, setTimeout, setInterval } = globalThis;
  for (const name of [...NETWORK_GLOBALS, 'fetch']) deleteGlobal(name);
  globalThis.fetch = async (input, init) => {
    const { href } = new URL(String(input), runtimeUrl);
    if (!href.startsWith(runtimeUrl)) throw new TypeError(`This worker cannot request ${href}.`);
    return fetchResource(href, init);
  };
  for (const [name, addTimer] of Object.entries({ setTimeout, setInterval })) {
    deleteGlobal(name);
    Reflect.set(globalThis, name, (callback: unknown, ...args: [number?]) =>
      typeof callback === 'function' ? addTimer(callback, ...args) : rejectCompilation(),
    );
  }
  for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    const prototype = Object.getPrototypeOf(sample);
    const value = new Proxy(prototype.constructor, {
      apply: rejectCompilation,
      construct: rejectCompilation,
      // The prototype of `AsyncFunction` is the original `Function`.
      getPrototypeOf: () => Function.prototype,
      get: (target, key) => (key === '__proto__' ? Function.prototype : Reflect.get(target, key)),
    });
    Object.defineProperty(prototype, 'constructor', { value });
  }
  Reflect.set(globalThis, 'Function', Function.prototype.constructor);
}
