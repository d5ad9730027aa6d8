import { createHash } from 'node:crypto';
import { LOOPBACK_HOSTS } from '#lib/routes.ts';

/** The reader chooses the model's server, so its origin is unknown at build time. */
const MODEL_SOURCES = ['https:', ...LOOPBACK_HOSTS.map((host) => `http://${host}:*`)];

/**
 * Images, media and frames may load from any https origin, because lessons often embed them. Scripts and requests may
 * not.
 */
const createPolicy = (hashes: string[], origins: string[], connectsToModels: boolean) =>
  [
    ['default-src', "'self'", ...origins],
    ...(connectsToModels ? [['connect-src', "'self'", ...origins, ...MODEL_SOURCES]] : []),
    ['script-src', "'self'", "'wasm-unsafe-eval'", ...origins, ...hashes],
    ['style-src', "'self'", "'unsafe-inline'", ...origins],
    ['font-src', "'self'", 'data:', ...origins],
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
export function injectContentSecurityPolicy(
  html: string,
  origins: string[],
  connectsToModels = false,
): string {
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
    connectsToModels,
  );
  return `${headPrefix}<meta http-equiv="Content-Security-Policy" content="${policy}"/>${html.slice(headPrefix.length)}`;
}
