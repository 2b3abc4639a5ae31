name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - if: runner.os == 'Linux'
        run: |
          # Chrome's software adapter stands in for a GPU.
          export CHROMIUM=/opt/google/chrome/chrome
          export WINNOW_TEST_VULKAN_ICD=/opt/google/chrome/vk_swiftshader_icd.json
          xvfb-run --auto-servernum npm test
      - if: runner.os != 'Linux'
        run: npm test

  package:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm run package
        env:
          WINNOW_FILES_URL: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.sha }}
      - run: npm run lint && npm run typecheck && npm run format:check
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            *.vsix
            *.tgz
