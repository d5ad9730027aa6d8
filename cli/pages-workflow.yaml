# Publishes the course on each push to the default branch.
# In the repository's settings, under Pages, set Source to "GitHub Actions".
name: Publish the course

on:
  push:
    branches: ['**']
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - id: pages
        uses: actions/configure-pages@v6
      - run: npm ci
        working-directory: PACKAGE_DIRECTORY
      - run: npx --no turn-by-turn build --out "$RUNNER_TEMP/site" --base-path "$BASE_PATH" --url "$ORIGIN"
        working-directory: COURSE_DIRECTORY
        env:
          # "/repository" for a project site, and empty for a user site or a custom domain.
          BASE_PATH: ${{ steps.pages.outputs.base_path }}
          ORIGIN: ${{ steps.pages.outputs.origin }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
