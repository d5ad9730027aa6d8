/** archive.ts adds this file to the project. */
declare module '*/eval-suite.json' {
  const suite: ReturnType<typeof import('#lib/loop-project/eval-suite.ts').createEvalSuite>;
  export default suite;
}
