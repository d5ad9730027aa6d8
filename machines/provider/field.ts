import type { ImageContent } from '../types/events.ts';
import { isObject, type JsonObject } from './json.ts';
import { rejectRequest } from './request-error.ts';
import type { ProviderTool } from './types.ts';

/** A value in a request body. Each `read` method throws a `RequestError` that names `path` if the type is wrong. */
export class Field {
  readonly value: unknown;
  readonly path: string;

  constructor(value: unknown, path = '') {
    this.value = value;
    this.path = path;
  }

  get isPresent(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  reject(requirement: string): never {
    return rejectRequest(`${this.path || 'the body'} ${requirement}`);
  }

  /** A member of an absent field is absent. */
  getMember(key: string): Field {
    return new Field(
      this.isPresent ? this.readObject()[key] : undefined,
      this.path ? `${this.path}.${key}` : key,
    );
  }

  readObject(): JsonObject {
    return isObject(this.value) ? this.value : this.reject('must be an object');
  }

  readString(): string {
    return typeof this.value === 'string' ? this.value : this.reject('must be a string');
  }

  readOptionalString(): string | undefined {
    return this.isPresent ? this.readString() : undefined;
  }

  readEnum<const Value extends string>(values: Value[]): Value {
    return (
      values.find((value) => value === this.value) ??
      this.reject(`is ${JSON.stringify(this.value ?? null)}, which is not one of ${values.join(', ')}`)
    );
  }

  readOptionalArray(): Field[] {
    const items = this.value ?? [];
    if (!Array.isArray(items)) this.reject('must be an array');
    return items.map((item, index) => new Field(item, `${this.path}[${index}]`));
  }

  readNonEmptyArray(): Field[] {
    const items = this.readOptionalArray();
    return items.length > 0 ? items : this.reject('must be a non-empty array');
  }
}

export const readTool = (tool: Field, schemaKey = 'parameters'): ProviderTool => ({
  name: tool.getMember('name').readString(),
  description: tool.getMember('description').readOptionalString(),
  parameters: tool.getMember(schemaKey).isPresent ? tool.getMember(schemaKey).readObject() : {},
});

/** For an image that is not inline, `data` is its URL. */
export function readImageUrl(field: Field): ImageContent {
  const url = field.readString();
  const [prefix = '', mimeType = ''] = /^data:([^;,]+);base64,/.exec(url) ?? [];
  return { mimeType, data: url.slice(prefix.length) };
}

export type PartReaders = Record<string, (part: Field) => string | ImageContent>;

export const readTextPart = (part: Field) => part.getMember('text').readString();
export const readRefusalPart = (part: Field) => part.getMember('refusal').readString();

export const readPart = (part: Field, readers: PartReaders) =>
  readers[part.getMember('type').readEnum(Object.keys(readers))]?.(part) ?? '';

export function joinParts(parts: (string | ImageContent)[]): { text: string; images?: ImageContent[] } {
  const images = parts.filter((part) => typeof part !== 'string');
  const text = parts.filter((part) => typeof part === 'string').join('');
  return images.length > 0 ? { text, images } : { text };
}

/** Reads a string, or an array of parts whose types are keys of `readers`. */
export const readContent = (content: Field, readers: PartReaders) =>
  joinParts(
    Array.isArray(content.value)
      ? content.readNonEmptyArray().map((part) => readPart(part, readers))
      : [content.readString()],
  );
