import type { ToolArguments } from '../types/events.ts';
import { HOME_DIRECTORY, WORKSPACE_DIRECTORY } from '../types/file-map.ts';
import type { ParameterSchema, ToolDeclaration } from '../types/tool.ts';

const getJsonType = (value: unknown) =>
  value === null
    ? 'null'
    : Array.isArray(value)
      ? 'array'
      : Number.isInteger(value)
        ? 'integer'
        : typeof value;

/** Coerces a `number` argument as Pi does: "42" is 42 and "true" is 1. Returns `undefined` for an omitted one. */
export const parseNumber = (value: unknown) =>
  value === undefined || value === null
    ? undefined
    : Number(/^true$/i.test(`${value}`) || `${value}`.replace(/^false$/i, ''));

/** Pi coerces before it validates, so any primitive is accepted as a string, and one item as an array. */
function collectValidationErrors(
  type: ParameterSchema[string] | ParameterSchema,
  value: unknown,
  path: string,
): string[] {
  const actualType = getJsonType(value);
  const formatErrors = (isValid: boolean, expectedType: string) =>
    isValid ? [] : [`${path}: expected ${expectedType}, got ${actualType}`];
  if (Array.isArray(type))
    return [value]
      .flat()
      .flatMap((item, index) => collectValidationErrors(type[0], item, `${path}.${index}`));
  if (typeof type === 'string')
    return formatErrors(
      value !== Object(value) && (type === 'string' || Number.isFinite(parseNumber(value) ?? 0)),
      type,
    );
  if (actualType !== 'object') return formatErrors(false, 'object');
  const missingErrors: string[] = [];
  const typeErrors = Object.entries(type).flatMap(([key, propertyType]) => {
    const name = key.replace('?', '');
    const propertyPath = path ? `${path}.${name}` : name;
    const argument = (value as ToolArguments)[name];
    if (argument !== undefined) return collectValidationErrors(propertyType, argument, propertyPath);
    if (key === name) missingErrors.push(`${propertyPath}: missing`);
    return [];
  });
  return [...missingErrors, ...typeErrors];
}

/** Returns the error text that the model receives if `args` do not match the tool's parameters, or `undefined`. */
export function getArgumentError(
  toolName: string,
  { parameters, prepareArguments }: ToolDeclaration,
  args: ToolArguments,
): string | undefined {
  const preparedArgs = prepareArguments?.(args) ?? args;
  const errors = collectValidationErrors(parameters, preparedArgs, '');
  if (errors.length === 0) return undefined;
  return `Validation failed for tool "${toolName}":\n  - ${errors.join('\n  - ')}\n\nReceived arguments:\n${JSON.stringify(preparedArgs, null, 2)}`;
}

/** Converts an argument to text. In a log it can be any JSON value, including an object on which `String` throws. */
export const stringifyArgument = (value: unknown) =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

/** Returns the absolute form of `path`, which may be relative to the workspace or start with `~` or `file://`. */
export function resolvePath(path: unknown): string {
  const pathText = stringifyArgument(path)
    .replace(/^~(?=\/|$)/, HOME_DIRECTORY)
    .replace(/^file:\/\//, '')
    .replace(/^(?!\/)/, `${WORKSPACE_DIRECTORY}/`);
  const segments: string[] = [];
  for (const segment of pathText.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}

/** Returns the `FileMap` key of `path`. That of the workspace itself is the empty string. */
export const normalizePath = (path: unknown) =>
  resolvePath(path).replace(new RegExp(`^${WORKSPACE_DIRECTORY}(/|$)`), '');
