// The part of the `openai` package that a loop uses: its exception classes.
export class APIError extends Error {}
export class APIConnectionError extends APIError {}
export class BadRequestError extends APIError {}
export class AuthenticationError extends APIError {}
export class PermissionDeniedError extends APIError {}
export class NotFoundError extends APIError {}
export class RateLimitError extends APIError {}
export class InternalServerError extends APIError {}
export class OpenAI {}
export default Object.assign(OpenAI, {
  APIError,
  APIConnectionError,
  BadRequestError,
  AuthenticationError,
  PermissionDeniedError,
  NotFoundError,
  RateLimitError,
  InternalServerError,
});
