import { readFileSync } from 'node:fs';
import type { Course } from '../course/load-course.ts';

export const readAsset = ({ assets, directory }: Course, name: string) => {
  const asset = Object.hasOwn(assets, name) ? assets[name] : undefined;
  return asset && ('text' in asset ? asset.text : readFileSync(directory.toAbsolutePath(asset.from)));
};

export const createIconSvg = ({ siteMetadata }: Course) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="${siteMetadata.accent ?? '#2f3f9e'}"/>` +
  '<g fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"><path d="M8 10h11a6 6 0 0 1 0 12h-5"/><circle cx="10" cy="22" r="3" stroke-width="2.5"/></g></svg>';
