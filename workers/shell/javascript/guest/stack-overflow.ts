/**
 * QuickJS reports a stack overflow as an `InternalError`, a class that Node lacks. This makes it a `RangeError` that prints
 * as Node's does. Its `message` is an own property that QuickJS defines, so that cannot be replaced.
 */
export const STACK_OVERFLOW_MESSAGE = 'Maximum call stack size exceeded';

const { prototype } = Reflect.get(globalThis, 'InternalError') as ErrorConstructor;
Object.setPrototypeOf(prototype, RangeError.prototype);
Object.assign(prototype, {
  name: 'RangeError',
  constructor: RangeError,
  toString(this: Error) {
    return `${this.name}: ${this.message === 'stack overflow' ? STACK_OVERFLOW_MESSAGE : this.message}`;
  },
});
