import { createHash } from 'node:crypto';
import { UserError } from '../diagnostics/diagnostics.ts';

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

/** Joins Next's adjacent data scripts, because each script adds a hash of about 35 incompressible bytes to the policy. */
const mergeDataScripts = (html: string) =>
  html.replaceAll('])</script><script>self.__next_f.push(', ']);self.__next_f.push(');

/**
 * Adds a Content-Security-Policy that allows only the inline scripts in `pageHtml`, by hash. Throws if it cannot be added.
 */
export function injectContentSecurityPolicy(file: string, pageHtml: string, origins: string[]): string {
  const html = mergeDataScripts(pageHtml);
  // A policy in a <meta> element applies only inside <head>, and only to what follows it.
  const headPrefix = /^<!DOCTYPE html>(?:<!--[^>]*-->)?<html[^>]*><head><meta charSet="utf-8"\/>/i.exec(
    html,
  )?.[0];
  if (headPrefix === undefined) {
    throw new UserError(
      `Cannot add the Content-Security-Policy to ${file}: its <head> does not start with <meta charset>. ` +
        'Nothing was published. Install the version of Next that turn-by-turn requires.',
    );
  }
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
