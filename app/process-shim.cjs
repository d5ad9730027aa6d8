// `next.config.mjs` substitutes this for Next's `process` polyfill. Browser code requires only `process.env`.
module.exports = { env: {} };
