# Checks every change and builds its archives. A tag such as v0.3.0 also publishes the archives and the static site.
# All the work is in .ci/run and the chores, so it can be done on any machine; docs/releasing.md says how.
name: CI

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      # .ci/run installs Debian's packages. Tests kill servers, and an init process clears them away.
      image: rust:1.95-trixie
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/run
      # This is the very site that .ci/run has tested.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs only on a C library as new as the one that it was built on.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: macos, runner: macos-latest }
          - { system: windows, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.system }}
          path: target/dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [check, archive]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "See CHANGELOG.md in any archive."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  site:
    if: github.ref_type == 'tag'
    needs: [check, archive]
    runs-on: ubuntu-latest
    concurrency: site
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
