/** Shown only by `dev`. Next includes it in every page's payload, and its own default is larger. */
export default function NotFound() {
  return (
    <html lang="en">
      <body>404</body>
    </html>
  );
}
