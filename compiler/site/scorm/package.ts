import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { scormStrings } from '#lib/i18n/scorm.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import { getStoragePrefix } from '#lib/progress/browser-store.ts';
import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';
import type { TrackedCourse } from '#lib/scorm/contract.ts';
import { listTrackedKeys } from '#lib/scorm/outcomes.ts';
import { hashKey, MAX_TRACKED_KEYS } from '#lib/scorm/suspend-data.ts';
import type { Course } from '../../course/load-course.ts';
import { UserError } from '../../diagnostics/diagnostics.ts';
import { DIST_DIRECTORY } from '../../fs/directories.ts';
import type { SiteFiles } from '../output-sync.ts';
import type { SitePage } from '../page-list.ts';
import {
  createLaunchPage,
  createLoaderPage,
  createManifest,
  LAUNCH_FILE,
  LAUNCH_SCRIPT_FILE,
  LOADER_SCRIPT_FILE,
  MANIFEST_FILE,
} from './documents.ts';
import { relocateFile, relocatePage } from './relocate.ts';

/** The files that only a static host or the service worker uses. */
const HOSTING_FILE = /^(sw\.js|offline\.json|sitemap\.xml|\.nojekyll|(?!assets\/)([^/]+\/)?404\.html)$/;
/** A constant modification time makes the archive reproducible. */
const ARCHIVE_TIME = new Date(2000, 0);

/** Replaces the interface strings of `page` that are false in an LMS. */
export function applyScormStrings(page: SitePage): SitePage {
  const { siteMetadata } = page.data;
  const t = createTranslator(scormStrings, siteMetadata.locale);
  const progress = {
    ...siteMetadata.locale.strings.progress,
    lead: t('storageNotice'),
    unsupported: t('offline'),
    confirm: t('confirmReset'),
    erased: t('erased'),
  };
  const locale = { ...siteMetadata.locale, strings: { ...siteMetadata.locale.strings, progress } };
  return { ...page, data: { ...page.data, siteMetadata: { ...siteMetadata, locale } } };
}

/** Throws a `UserError` unless suspend data can hold a distinct outcome for each record that `course` tracks. */
export function validateTrackedCourse(course: TrackedCourse) {
  const keys = listTrackedKeys(course);
  if (keys.length > MAX_TRACKED_KEYS)
    throw new UserError(
      `Nothing was built: the course has ${keys.length} results to save (lessons, questions and goals, with two for a level), and SCORM 1.2 has room for ${MAX_TRACKED_KEYS}. Split it into smaller courses.`,
    );
  const collidingKeys = Map.groupBy(keys, hashKey)
    .values()
    .find((group) => group.length > 1);
  if (collidingKeys)
    throw new UserError(
      `Nothing was built: ${collidingKeys.join(' and ')} have the same hash in SCORM suspend data. Give one of them another id.`,
    );
}

/** Returns the zip file of `siteFiles`, which were built with `BASE_PATH_PLACEHOLDER` as their base path. */
export function createScormPackage(
  { siteMetadata, outline }: Course,
  pages: SitePage[],
  siteFiles: SiteFiles,
) {
  const course: TrackedCourse = {
    id: siteMetadata.id,
    lessons: outline.modules
      .flatMap(({ lessons }) => lessons)
      .map(({ slug, title, tasks }) => ({ slug, title, tasks })),
    routes: outline.routes.map(({ id, lessons }) => ({ id, lessons })),
  };
  validateTrackedCourse(course);
  const localesByPageFile = new Map(
    pages.map(({ path, data }) => [`${path.slice(1)}index.html`, data.siteMetadata.locale]),
  );
  const builtStoragePrefix = getStoragePrefix(course.id, `${BASE_PATH_PLACEHOLDER}/`);
  const files: SiteFiles = new Map();
  for (const [file, content] of siteFiles) {
    if (HOSTING_FILE.test(file)) continue;
    const locale = localesByPageFile.get(file);
    if (locale) {
      const notLaunchedText = createTranslator(scormStrings, locale)('notLaunched');
      files.set(
        file,
        createLoaderPage({ file, html: relocatePage(String(content)), builtStoragePrefix, notLaunchedText }),
      );
    } else files.set(file, relocateFile(file, content));
  }
  const pageFiles = [...localesByPageFile.keys()].filter((file) => files.has(file)).sort();
  files.set(LAUNCH_FILE, createLaunchPage(siteMetadata, { course, locale: siteMetadata.locale, pageFiles }));
  for (const file of [LAUNCH_SCRIPT_FILE, LOADER_SCRIPT_FILE])
    files.set(file, readFileSync(join(DIST_DIRECTORY, 'workers', file)));
  files.set(MANIFEST_FILE, createManifest(siteMetadata, [...files.keys()].sort()));
  const entries = [...files.keys()].sort().map((file) => [file, Buffer.from(files.get(file) ?? '')]);
  return zipSync(Object.fromEntries(entries), { mtime: ARCHIVE_TIME });
}

/** Whether `archive` is a zip file that `createScormPackage` returned. */
export function isScormPackage(archive: Uint8Array) {
  try {
    return LAUNCH_SCRIPT_FILE in unzipSync(archive, { filter: ({ name }) => name === LAUNCH_SCRIPT_FILE });
  } catch {
    return false;
  }
}
