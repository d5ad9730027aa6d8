// @ts-nocheck: this runs in the page's QuickJS and in a downloaded project.
// Passes calls and values between the grader and a part of the agent. machines/levels/parts has the other side.
import { createDirectory, readFile, removeDirectory } from './temporary-files.mjs';

const mapValues = (object, convert) =>
  Array.isArray(object)
    ? object.map(convert)
    : Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value)]));

/** Returns a function that performs the grader's calls until it gives a result. `driver` is described in driver.mjs. */
export function createRemoteCalls(driver, fileName) {
  const functions = [];
  const hostIds = new Map();

  const decoders = {
    fileOperation: ({ name }) => ({ createDirectory, readFile, removeDirectory })[name],
    callback:
      ({ id }) =>
      (...args) =>
        serveReply(driver.send('callback', { id, args: encodeValue(args) })),
    // Like the SDK's stream, it closes when a `for await` loop exits.
    stream: ({ readChunk, close }) => ({
      controller: { abort: () => close() },
      async *[Symbol.asyncIterator]() {
        try {
          for (let chunk; (chunk = readChunk());) yield chunk;
        } finally {
          close();
        }
      },
    }),
    async:
      ({ callback }) =>
      async (...args) => {
        try {
          return await callback(...args);
        } finally {
          await driver.resolveInLaterTask();
        }
      },
    object: ({ members }) => members,
    list: ({ items }) => items,
    mutating:
      ({ path, callback }) =>
      async (...args) => {
        const { result, update } = await callback(...args);
        const target = path.reduce((value, key) => value[key], args);
        if (Array.isArray(target)) target.push(...update);
        else Object.assign(target, update);
        return result;
      },
  };

  function decodeValue(value) {
    if (typeof value !== 'object' || value === null) return value;
    const fields = mapValues(value, decodeValue);
    if (!fields.$kind) return fields;
    if (fields.$kind === 'learnerFunction') return functions[fields.id];
    const result = decoders[fields.$kind](fields);
    hostIds.set(result, fields.id);
    return result;
  }

  function encodeValue(value, owner) {
    if (hostIds.has(value)) return { $kind: 'hostValue', id: hostIds.get(value) };
    if (typeof value === 'function')
      return { $kind: 'learnerFunction', id: functions.push(value.bind(owner)) - 1 };
    if (typeof value !== 'object' || value === null || value.toJSON) return value;
    if (Array.isArray(value)) return value.map((item) => encodeValue(item));
    const prototype = Object.getPrototypeOf(value) ?? Object.prototype;
    const methodNames = prototype === Object.prototype ? [] : Object.getOwnPropertyNames(prototype);
    const names = [...Object.keys(value), ...methodNames.filter((name) => name !== 'constructor')];
    return Object.fromEntries(names.map((name) => [name, encodeValue(value[name], value)]));
  }

  async function invoke(invocation) {
    const { target, args } = decodeValue(invocation);
    const callee = typeof target === 'string' ? (await driver.importFile(fileName))[target] : target;
    if (typeof callee !== 'function') throw new TypeError(`${fileName} does not export ${target}`);
    return encodeValue(await callee(...args));
  }

  function serveReply({ invocation, frame, error, result }) {
    if (error !== undefined) throw new Error(error);
    if (!invocation) return decodeValue(result);
    return driver
      .captureEnding(() => invoke(invocation))
      .then((ending) => serveReply(driver.send('return', { frame, ending })));
  }

  return serveReply;
}
