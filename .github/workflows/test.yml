name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu has Chromium and Firefox only as snaps.
    container: golang:1.26-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          # ./build.sh api reads the last release from the history.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run
        env:
          # Firefox refuses a home that its user does not own.
          HOME: /root
          GIT_CONFIG_GLOBAL: /github/home/.gitconfig
          GOTOOLCHAIN: auto
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: dist/test-results
