# Checks every pull request, and publishes the default branch to GitHub Pages.
# Once, in the repository's settings, set Pages > Source to "GitHub Actions".
name: Site

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

env:
  SENTE: SENTE_VERSION

jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/sente
          key: sente-${{ env.SENTE }}-${{ runner.os }}-${{ runner.arch }}
      - name: Install Sente
        if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install sente --locked --version "$SENTE"
      - name: Check every figure and claim
        run: sente check --strict --audit --format github
      - id: pages
        if: github.event_name != 'pull_request'
        uses: actions/configure-pages@v5
      - name: Build the site
        if: github.event_name != 'pull_request'
        run: sente build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v3
        with:
          path: public

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
