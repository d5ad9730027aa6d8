import { getAssetName, MAX_ASSET_BYTES } from '../lesson/asset.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { normalizeAllowedNames } from './check-credentials.ts';
import { SAMPLE_LOG } from './publication.ts';
import { getVisibleText } from '../secrets/detect.ts';
import { mergeFindings } from '../secrets/finding.ts';
import { applyMasks } from '../secrets/mask.ts';
import { findPersonalData } from '../secrets/personal-data.ts';
import { listJsonStrings } from './publication-text.ts';

/** Returns the JSON Lines `source` with the home directories, user names and email addresses in its strings masked. */
function maskLogPersonalData(source: string): string {
  let copiedLength = 0;
  const parts: string[] = [];
  const userNames = new Set<string>();
  for (const { text, start, end } of listJsonStrings(source)) {
    const visibleText = getVisibleText(text);
    const findings = mergeFindings(findPersonalData(visibleText, userNames));
    if (findings.length === 0) continue;
    parts.push(source.slice(copiedLength, start), JSON.stringify(applyMasks(visibleText, findings)));
    copiedLength = end;
  }
  return parts.join('') + source.slice(copiedLength);
}

/** Returns the asset name and text of the course's sample log. Its personal data is masked, unless `allowedNames` lists the file. */
export function readSampleLog({ directory, diagnostics }: CourseResources, allowedNames: string[]) {
  if (directory.getEntryType(SAMPLE_LOG) !== 'file') return undefined;
  const source = directory.readText(SAMPLE_LOG, MAX_ASSET_BYTES, diagnostics);
  if (source === undefined) return undefined;
  const text = normalizeAllowedNames(allowedNames).has(SAMPLE_LOG) ? source : maskLogPersonalData(source);
  return { name: getAssetName(SAMPLE_LOG, Buffer.from(text)), text };
}
