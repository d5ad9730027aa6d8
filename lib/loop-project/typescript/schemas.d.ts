/** archive.ts adds this file to the project. */
declare module '*/schemas.json' {
  const schemas: import('openai').OpenAI.ChatCompletionFunctionTool[];
  export default schemas;
}
