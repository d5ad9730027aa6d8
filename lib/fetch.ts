import { withBasePath } from './routes.ts';

/** Fetches `path` from this site, and throws unless the response is successful. */
export async function fetchSiteFile(path: string): Promise<Response> {
  const response = await fetch(withBasePath(path));
  if (!response.ok) throw new Error(`Request for ${path} failed with status ${response.status}.`);
  return response;
}
