// `next.config.mjs` substitutes this for Next's `process` polyfill. Browser code requires only `process.env`.
module.exports = { env: { COURSE_BASE_PATH: process.env.COMPILED_BASE_PATH } };
