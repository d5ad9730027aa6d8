// `next.config.mjs` substitutes this for Next's Server Action client, which a static export cannot use.
export function serverActionReducer(): never {
  throw new Error('Server Actions are not supported, because the site is a static export.');
}
