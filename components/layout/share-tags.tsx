import { withBasePath } from '#lib/routes.ts';
import { getServerPageUrl, getSiteMetadata } from '../providers/site-metadata.ts';

interface ShareTagsProps {
  /** The page's site path in the default language. */
  path: string;
  title: string;
  description?: string;
  /** The page's text is in the default language. */
  isFallback?: boolean;
}

/**
 * The Open Graph and Twitter tags, which React moves to the head. Next's metadata API is not used, because it resolves
 * an image against localhost if the origin is unknown.
 */
export function ShareTags({ path, title, description, isFallback }: ShareTagsProps) {
  const site = getSiteMetadata();
  const { origin, shareImage } = site;
  const textLocale = (isFallback && site.languages[0]) || site.locale;
  const { language, region } = new Intl.Locale(textLocale.language).maximize();
  const properties = {
    type: path === '/' ? 'website' : 'article',
    site_name: site.title,
    title,
    description: description ?? site.description,
    url: origin && origin + getServerPageUrl(path),
    locale: region && `${language}_${region}`,
    image: shareImage && (origin ?? '') + withBasePath(shareImage.path),
    'image:width': shareImage?.width,
    'image:height': shareImage?.height,
  };
  return (
    <>
      {Object.entries(properties).map(
        ([name, value]) => value && <meta key={name} property={`og:${name}`} content={`${value}`} />,
      )}
      {/* Twitter reads the title, the description and the image from the Open Graph tags. */}
      <meta name="twitter:card" content={shareImage ? 'summary_large_image' : 'summary'} />
    </>
  );
}
