import { HOST_KEY, type HostFunctions } from '../host-protocol.ts';

const sendRequest: (request: string) => string = Reflect.get(globalThis, HOST_KEY);
Reflect.deleteProperty(globalThis, HOST_KEY);
// The program may replace the global `JSON` functions.
const { parse, stringify } = JSON;

export function callHost<Name extends keyof HostFunctions>(
  name: Name,
  ...args: Parameters<HostFunctions[Name]>
): ReturnType<HostFunctions[Name]> {
  return parse(sendRequest(stringify([name, ...args])))[0] ?? undefined;
}

export const processContext = callHost('getContext');
