// `next.config.mjs` substitutes this for a module that the site does not need.
export const isEmpty = true;
