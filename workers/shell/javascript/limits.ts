import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant } from 'quickjs-emscripten-core';

export const MEMORY_LIMIT_MB = 256;
const PAGES_PER_MB = 16;
/** The minimum that the WebAssembly module declares. */
const INITIAL_MEMORY_MB = 16;

/** The module reserves 5 MB for its C stack. */
const MAX_STACK_BYTES = 4 * 1024 * 1024;
/** Small enough for QuickJS to reach in any host. */
const SAMPLE_STACK_BYTES = 32 * 1024;
/** The share of the host's stack that a program may use. The rest is for creating the error. */
const HOST_STACK_SHARE = 0.95;
/** V8 optimizes the module during its first program, after the measurement, which enlarges each frame by about a tenth. */
const FIRST_PROGRAM_STACK_SHARE = 0.85;
const measuredModules = new WeakSet<WebAssembly.Module>();

/** QuickJS's own limit has no effect, because this build cannot get the size of an allocation. */
class LimitedMemory extends WebAssembly.Memory {
  /** Whether the last attempt to grow failed. */
  isExhausted = false;

  constructor() {
    super({ initial: INITIAL_MEMORY_MB * PAGES_PER_MB, maximum: MEMORY_LIMIT_MB * PAGES_PER_MB });
  }

  override grow(pageCount: number) {
    this.isExhausted = true;
    const previousPageCount = super.grow(pageCount);
    this.isExhausted = false;
    return previousPageCount;
  }
}

async function instantiateQuickJs(wasmModule: WebAssembly.Module) {
  const memory = new LimitedMemory();
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmModule, wasmMemory: memory }),
  );
  return { quickJs, memory };
}

/** Firefox throws an `InternalError`, and other hosts a `RangeError`. */
export const isHostStackOverflow = (error: unknown) =>
  error instanceof Error && /^(Maximum call stack size exceeded|too much recursion)/.test(error.message);

/**
 * Returns the largest stack limit at which QuickJS throws a catchable error before the host's stack overflows. Each call
 * uses both stacks, and the host's capacity depends on the browser and on how far it has optimized the module.
 */
async function measureStackLimit(wasmModule: WebAssembly.Module): Promise<number> {
  const context = (await instantiateQuickJs(wasmModule)).quickJs.newContext();
  function measureDepth(stackBytes: number) {
    context.runtime.setMaxStackSize(stackBytes);
    try {
      context.evalCode('var depth = 0; function recurse() { depth++; recurse(); } recurse();');
    } catch (error) {
      if (!isHostStackOverflow(error)) throw error;
    }
    return context.getNumber(context.getProp(context.global, 'depth'));
  }
  const frameBytes = SAMPLE_STACK_BYTES / measureDepth(SAMPLE_STACK_BYTES);
  const share = measuredModules.has(wasmModule) ? HOST_STACK_SHARE : FIRST_PROGRAM_STACK_SHARE;
  measuredModules.add(wasmModule);
  return Math.floor(measureDepth(MAX_STACK_BYTES) * frameBytes * share);
}

/** Creates a QuickJS runtime in a new WebAssembly instance, with the memory and stack limits of one program. */
export async function createLimitedRuntime(wasmModule: WebAssembly.Module) {
  const maxStackSizeBytes = await measureStackLimit(wasmModule);
  const { quickJs, memory } = await instantiateQuickJs(wasmModule);
  const runtime = quickJs.newRuntime({ maxStackSizeBytes });
  return {
    runtime,
    isOutOfMemory: () => memory.isExhausted,
    /** After an overflow of the host's stack, the abandoned frames still count towards the limit. */
    raiseStackLimit: () => runtime.setMaxStackSize(MAX_STACK_BYTES),
  };
}

export type LimitedRuntime = Awaited<ReturnType<typeof createLimitedRuntime>>;
