/** Matches the part of a GitHub or GitLab URL that selects how a path is shown. */
const VIEW_PATTERN = /^(https?:\/\/[^/]+(?:\/[^/]+){2,}?)\/(?:tree|blob)\//;

/**
 * Returns the URL of `path`, which is relative to the course's directory at `repository`. `view` applies to GitHub and
 * GitLab. On any other host, the URL is that of the file.
 */
export function getRepositoryUrl(repository: string, path: string, view: 'blob' | 'raw' | 'edit'): string {
  const directoryUrl = repository
    .replace(/[?#].*|(\.git)?\/*$/g, '')
    .replace(/^https:\/\/github\.com\/[^/]+\/[^/]+$/, '$&/tree/HEAD')
    .replace(/^https:\/\/gitlab\.com\/(?!.*\/-\/).+$/, '$&/-/tree/HEAD');
  const { href } = new URL(`./${path.split('/').map(encodeURIComponent).join('/')}`, `${directoryUrl}/`);
  // GitHub can edit a file only on a named branch.
  const isEditable = !href.includes('/tree/HEAD/');
  return href.replace(VIEW_PATTERN, `$1/${view === 'edit' && !isEditable ? 'blob' : view}/`);
}
