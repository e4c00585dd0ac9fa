# Needs one setting: Settings > Pages > Source > GitHub Actions.
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "%PYTHON%"
          cache: pip
      - run: pip install -r requirements.txt
      - uses: actions/cache@v6
        with:
          path: .ddcache
          key: ddcache-${{ github.sha }}
          restore-keys: ddcache-
      - id: pages
        uses: actions/configure-pages@v6
      - run: ddcore build --strict --url "$SITE_URL"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5
