/** The trailing slash selects the npm package rather than Node's module. Each has the interface of that module. */
declare module 'assert/' {
  export { default } from 'node:assert';
}
declare module 'events/' {
  export { default } from 'node:events';
}
declare module 'util/' {
  export { default } from 'node:util';
}
declare module 'path-browserify' {
  export { default } from 'node:path';
}
