import { createHash } from 'node:crypto';

/**
 * Images, media and frames may load from any https origin, because lessons often embed them. Scripts and requests may
 * not.
 */
const createPolicy = (hashes: string[], origins: string[]) =>
  [
    ['default-src', "'self'", ...origins],
    ['script-src', "'self'", "'wasm-unsafe-eval'", ...origins, ...hashes],
    ['style-src', "'self'", "'unsafe-inline'", ...origins],
    ...['img-src', 'media-src', 'frame-src'].map((name) => [
      name,
      "'self'",
      'data:',
      'blob:',
      'https:',
      ...origins,
    ]),
    ['object-src', "'none'"],
    ['base-uri', "'none'"],
  ]
    .map((directive) => directive.join(' '))
    .join('; ');

/**
 * Adds a Content-Security-Policy that allows only the inline scripts in `html`, by hash. Throws if it cannot be added.
 */
export function injectContentSecurityPolicy(html: string, origins: string[]): string {
  // A policy in a <meta> element applies only inside <head>, and only to what follows it.
  const headPrefix = /^<!DOCTYPE html>(?:<!--[^>]*-->)?<html[^>]*><head><meta charSet="utf-8"\/>/i.exec(
    html,
  )?.[0];
  if (headPrefix === undefined)
    throw new Error('Expected <head> to start with <meta charset>, for the Content-Security-Policy.');
  const scripts = [...html.matchAll(/<script\b[^>]*>([^]*?)<\/script>/g)].flatMap(
    ([, script]) => script || [],
  );
  const hashes = [...new Set(scripts)].map(
    (script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  const policy = createPolicy(
    hashes,
    origins.map((url) => new URL(url).origin),
  );
  return `${headPrefix}<meta http-equiv="Content-Security-Policy" content="${policy}"/>${html.slice(headPrefix.length)}`;
}
