import { imageSize } from 'image-size';
import type { SiteMetadata } from '#lib/site-data.ts';
import type { SourceLocation } from '../diagnostics/diagnostics.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';

/** Publishes a course file and returns its site path, or reports at `location` why it is unreadable. */
export type RegisterAsset = (
  file: string,
  location: SourceLocation,
) => { path: string; bytes: Uint8Array } | undefined;

/** The formats that link previews accept, as `image-size` names them. */
const IMAGE_TYPES = ['png', 'jpg', 'gif', 'webp'];

function readImageHeader(bytes: Uint8Array) {
  try {
    return imageSize(bytes);
  } catch {
    return undefined;
  }
}

export function readShareImage(
  { settings, yaml }: { settings?: { image?: string }; yaml?: YamlFile } = {},
  registerAsset: RegisterAsset,
): SiteMetadata['shareImage'] {
  if (!settings?.image || !yaml) return undefined;
  const asset = registerAsset(settings.image, yaml.getLocation(['image']));
  if (!asset) return undefined;
  const header = readImageHeader(asset.bytes);
  if (header && IMAGE_TYPES.includes(header.type ?? ''))
    return { path: asset.path, width: header.width, height: header.height };
  return yaml.addError(
    ['image'],
    `"${settings.image}" is not a PNG, JPEG, GIF or WebP image, so a link preview cannot show it.`,
    'Export it as a PNG of 1200×630 pixels.',
  );
}
