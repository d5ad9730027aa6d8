/**
 * Classifies a shell command from its text. The parser is 26 kB gzipped, so code in a lesson's bundle must not import
 * this module statically. It reads `ToolCall.beat` instead.
 */

import {
  forEachChild,
  parse,
  type Command,
  type CommandArgument,
  type Redirect,
  type SyntaxNode,
} from 'unbash';
import { normalizePath, stringifyArgument } from '../tools/arguments.ts';
import { isShellCall } from '../tools/registry.ts';
import type { Beat, ToolCall } from '../types/events.ts';
import { getProgramEffect, isDevicePath } from './program-effects.ts';

export interface CommandClassification {
  /** `verify` if `isCheck`, else `act` if `mayWrite`, else `gather`. */
  beat: Beat;
  /** Whether any part runs tests, a linter, a type checker or a build. */
  isCheck: boolean;
  /** Whether any part may change files. Unknown programs may; a check's caches and build output are ignored. */
  mayWrite: boolean;
  /** The normalized literal paths whose contents are printed or filtered. Globs and variables are omitted. */
  readPaths: string[];
}

/** A longer command is not parsed, and is classified like an unknown program. */
export const MAX_COMMAND_LENGTH = 50_000;
/** Limits nested wrappers and substitutions, because each level parses its text again. */
const MAX_DEPTH = 12;
/** Bounds the cost of resolving paths after many `cd` commands. */
const MAX_PATH_LENGTH = 1024;
/** Marks an argument whose value depends on an expansion. No path contains it. */
const EXPANSION_MARKER = '\0';

/** These pass on the end of their input, where a check prints its summary. */
const TAIL_PRESERVING_PROGRAMS = new Set(['tail', 'tee', 'cat']);

const LITERAL_NODE_TYPES = new Set(['Word', 'Literal', 'SingleQuoted', 'DoubleQuoted', 'AnsiCQuoted']);

function isLiteral(node: SyntaxNode): boolean {
  if (node.type === 'Word' && !node.parts) return true;
  if (!LITERAL_NODE_TYPES.has(node.type)) return false;
  let areChildrenLiteral = true;
  forEachChild(node, (child) => void (areChildrenLiteral &&= isLiteral(child)));
  return areChildrenLiteral;
}

function getArgumentText(argument: CommandArgument): string {
  if (argument.type === 'Assignment') return argument.text;
  return isLiteral(argument) ? argument.value : argument.value.replace(/[$`*?[{]/, `$&${EXPANSION_MARKER}`);
}

/** Returns `EXPANSION_MARKER` if `path` or `workingDirectory` depends on an expansion. */
function resolveLiteralPath(workingDirectory: string, path: string): string {
  const joinedPath = path.startsWith('/') ? path : `${workingDirectory || '.'}/${path}`;
  const isUnknown = path.startsWith('~') || joinedPath.includes(EXPANSION_MARKER);
  return isUnknown || joinedPath.length > MAX_PATH_LENGTH ? EXPANSION_MARKER : normalizePath(joinedPath);
}

/** Accumulates the effects of every simple command and redirection, whether or not its branch would run. */
class EffectCollector {
  mayWrite = false;
  /** The paths are not resolved, because most callers need only `beat`. */
  readonly reads: { workingDirectory: string; path: string }[] = [];
  readonly checks: { workingDirectory: string; argv: string[] }[] = [];
  isOutputFiltered = false;
  #workingDirectory = '.';

  get beat(): Beat {
    return this.checks.length > 0 ? 'verify' : this.mayWrite ? 'act' : 'gather';
  }

  visitScript(text: string, depth: number) {
    this.#visitInSubshell(parse(text), depth);
  }

  #visitInSubshell(node: SyntaxNode, depth: number) {
    const workingDirectory = this.#workingDirectory;
    forEachChild(node, (child) => this.#visitNode(child, depth));
    this.#workingDirectory = workingDirectory;
    if (node.type === 'Script' && node.errors?.length) this.mayWrite = true;
  }

  #visitNode(node: SyntaxNode, depth: number) {
    if (depth > MAX_DEPTH) return void (this.mayWrite = true);
    if (node.type === 'Word' && !node.parts) return;
    if (node.type === 'Subshell') return this.#visitInSubshell(node, depth);
    if (node.type === 'Script') return this.#visitInSubshell(node, depth + 1);
    forEachChild(node, (child) => this.#visitNode(child, depth));
    if (node.type === 'Pipeline' && this.checks.length > 0)
      this.isOutputFiltered ||= node.commands
        .slice(1)
        .some((stage) => stage.type !== 'Command' || !TAIL_PRESERVING_PROGRAMS.has(stage.name?.value ?? ''));
    if (node.type === 'Redirect') this.#visitRedirect(node);
    if (node.type === 'Command') this.#visitCommand(node, depth);
  }

  #visitRedirect({ operator, target }: Redirect) {
    if (!target || !operator.includes('>')) return;
    const isDescriptorCopy = operator === '>&' && /^(\d+|-)$/.test(target.value);
    if (!isDescriptorCopy && !isDevicePath(target.value)) this.mayWrite = true;
  }

  #visitCommand({ name, args, redirects }: Command, depth: number) {
    if (!name) return;
    const argv = [name, ...args].map(getArgumentText);
    if (argv[0] === 'cd')
      this.#workingDirectory = resolveLiteralPath(
        this.#workingDirectory,
        argv[1] === '-' ? '~' : (argv[1] ?? '~'),
      );
    const inputPaths: string[] = [];
    for (const redirect of redirects)
      if (redirect.operator === '<' && redirect.target) inputPaths.push(getArgumentText(redirect.target));
    this.#visitProgram(argv, inputPaths, depth);
  }

  #visitProgram(argv: string[], inputPaths: string[], depth: number): void {
    const effect = depth < MAX_DEPTH ? getProgramEffect(argv) : ({ kind: 'write' } as const);
    switch (effect.kind) {
      case 'exec':
        return this.#visitProgram(effect.argv, inputPaths, depth + 1);
      case 'script':
        return this.visitScript(effect.text, depth + 1);
      case 'check':
        this.checks.push({ workingDirectory: this.#workingDirectory, argv });
        this.mayWrite ||= effect.mayWrite;
        return;
      case 'write':
        this.mayWrite = true;
        return;
      case 'inspect':
        if (effect.readPaths)
          for (const path of [...effect.readPaths, ...inputPaths])
            this.reads.push({ workingDirectory: this.#workingDirectory, path });
    }
  }
}

function collectEffects(text: string): EffectCollector {
  const collector = new EffectCollector();
  try {
    if (text.length > MAX_COMMAND_LENGTH) collector.mayWrite = true;
    else collector.visitScript(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'), 0);
  } catch {
    // Deep nesting overflows the stack, so the remaining effects are unknown.
    collector.mayWrite = true;
  }
  return collector;
}

/**
 * Identifies the checks in `text`, ignoring its other commands, wrappers and redirections. `isOutputFiltered` is whether
 * a pipe may have removed their failures from the output.
 */
export function identifyChecks(text: string): { checkKeys: Set<string>; isOutputFiltered: boolean } {
  const { checks, isOutputFiltered } = collectEffects(text);
  const checkKeys = new Set(
    checks.map(({ workingDirectory, argv }) => JSON.stringify([workingDirectory, ...argv])),
  );
  return { checkKeys, isOutputFiltered };
}

/** Classifies `text` without running it. It never throws. */
export function classifyCommand(text: string): CommandClassification {
  const { beat, mayWrite, reads } = collectEffects(text);
  const readPaths = reads
    .map(({ workingDirectory, path }) => path && resolveLiteralPath(workingDirectory, path))
    .filter((path) => path && path !== EXPANSION_MARKER && !isDevicePath(path));
  return { beat, isCheck: beat === 'verify', mayWrite, readPaths: [...new Set(readPaths)] };
}

/** Returns a copy of a shell call with its `beat` set, and any other call unchanged. */
export const addCommandBeat = <Call extends Pick<ToolCall, 'tool' | 'args' | 'beat'>>(call: Call): Call =>
  isShellCall(call) ? { ...call, beat: collectEffects(stringifyArgument(call.args.command)).beat } : call;
