#!/usr/bin/env bash
# Builds, tests and packages yarnlab. Each command fetches what it needs beyond Go and Node.js.
set -euo pipefail
cd "$(dirname "$0")"

readonly GOLANGCI_LINT=v2.12.2
readonly APIDIFF=v0.0.0-20261121134650-e1094eeca1b5
# The last release, and the packages that it made public.
readonly RELEASED=99f14bdf73466ae8026c1985b1f718ff26ae021f
readonly RELEASED_PACKAGES=(engine engine/report engine/resource scenarios)
readonly TARGETS=(linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64)

usage() {
  cat <<'END'
Usage: ./build.sh [COMMAND]

  (none)              build the site, the manual, the edge worker and the program into dist/
  serve [FLAG...]     build, then serve the playground
  site                rebuild only dist/site, without the manual or Brotli
  quick               the same, and dist/yarnlab
  docs                rebuild only the manual, dist/site/docs
  edge                rebuild only the edge worker, dist/edge
  test                run every test that needs no Java, and say if any was left out
  test-quick [PKG...] the examples, Hadoop's recorded answers, and these Go packages
  test-go             only the Go tests: natively, and the engine's under WebAssembly
  test-browser [ARG...]  only the browser tests; the arguments go to Playwright
  test-on-demand [ARG...]  the browser tests that CI leaves out: WebKit, and the heavier recipes for docs
  lint                golangci-lint, Biome and tsc
  lint-go [PKG...]    only golangci-lint, natively and for WebAssembly
  lint-web            only Biome and tsc
  api                 fail if the Go API is incompatible with the last release
  conformance [ARG...]   compare with real Hadoop (needs Java and Maven)
  sabotage            break rules on purpose, and see that comparison fail
  bench [ARG...]      measure beside real Hadoop, then in the browser
  package             write release archives to dist/packages
  archives            the same, from what is already built
  install [DIR]       build, then copy the program to DIR (default: Go's bin directory)
END
}

die() { echo "build.sh: $*" >&2; exit 1; }
need() { command -v "$1" >/dev/null || die "$1 is not on PATH. $2"; }
wasm() { GOOS=js GOARCH=wasm "$@"; }

source tests/needs.sh

npm_packages() {
  need npm "It comes with Node.js: https://nodejs.org"
  local stamp
  stamp=node_modules/.installed-$(cksum <package-lock.json | cut -d' ' -f1)
  [[ -e $stamp ]] && return
  npm ci --ignore-scripts
  touch "$stamp"
}

site() { npm_packages; go run ./internal/site/mksite -o dist/site "$@"; }
docs() { npm_packages; rm -rf dist/site/docs; npx eleventy --quiet --config=docs/.site/eleventy.config.js; }
program() { CGO_ENABLED=0 go build -tags bundled -trimpath -ldflags='-s -w' -o "${1:-dist/yarnlab}" ./cmd/yarnlab; }
quick() { site; go build -tags bundled -o dist/yarnlab ./cmd/yarnlab; }

edge() {
  [[ -d dist/site ]] || site
  rm -rf dist/edge
  go run github.com/syumai/workers/cmd/workers-assets-gen -mode=go -o dist/edge
  go run ./internal/site/mkwasm ./wasm/edge dist/edge/app.wasm
  cp wasm/edge/entry.mjs dist/edge
  cp -R dist/site dist/edge/assets
  cp -R wasm/edge/assets/. dist/edge/assets
}

build() { site -release; docs; edge; program; }

test_go() {
  go test -timeout 30m ./...
  # Go's WebAssembly runtime has only a few kilobytes for the environment.
  local runner
  runner="env -i 'PATH=$(dirname "$(command -v node)"):/usr/bin:/bin' '$(go env GOROOT)/lib/wasm/go_js_wasm_exec'"
  wasm go test -timeout 30m -exec "$runner" ./engine/... ./scenarios
  # Hadoop's answers show where WebAssembly's arithmetic differs. The slow property tests beside them run natively only.
  wasm go test -timeout 30m -exec "$runner" -run 'TestRecordedAnswers|TestLiveRecordings' ./conformance
}

test_quick() { go test -run TestRecordedAnswers ./conformance; go test ./scenarios "$@"; }

test_browser() {
  provide chromium || { leave_out "every browser test" chromium; return; }
  provide firefox || leave_out "the test in Firefox" firefox
  provide python || leave_out "the recipes for MkDocs and Sphinx" python
  provide git || leave_out "the test of an install from a git URL" git
  playwright "$@"
}

test_on_demand() {
  require chromium
  provide python || leave_out "the recipe for Material for MkDocs" python
  provide maven || leave_out "the recipe for Maven" maven
  provide webkit || leave_out "the test in WebKit" webkit
  YARNLAB_ON_DEMAND=1 playwright --grep @on-demand "$@"
}

playwright() {
  build
  YARNLAB_TARGETS=$(go env GOOS)/$(go env GOARCH) archives >/dev/null
  npx playwright test -c tests/browser ${lacking_tags:+--grep-invert "$lacking_tags"} "$@"
}

lint_go() {
  PATH=$PWD/.tools:$PATH
  # A cache that checkouts share reports findings at another checkout's paths.
  export GOLANGCI_LINT_CACHE=$PWD/.tools/golangci-lint-cache
  command -v golangci-lint >/dev/null ||
    GOBIN=$PWD/.tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$GOLANGCI_LINT"
  local native browser status=0
  native=$(go list -e -f '{{if .GoFiles}}{{.Dir}}{{end}}' "${@:-./...}")
  # For WebAssembly, only the packages that are different there.
  browser=$(wasm go list -e -f '{{range .Imports}}{{if or (eq . "syscall/js") (eq . "github.com/hack-pad/safejs") (eq . "honnef.co/go/js/dom/v2") (eq . "github.com/syumai/workers")}}{{$.Dir}}{{"\n"}}{{end}}{{end}}' "${@:-./...}" | sort -u)
  local IFS=$'\n'
  # shellcheck disable=SC2086 # one directory per line
  [[ -z $native ]] || golangci-lint run $native || status=1
  # shellcheck disable=SC2086
  [[ -z $browser ]] || wasm golangci-lint run $browser || status=1
  return $status
}

lint_web() {
  npm_packages
  npx biome ci .
  npx tsc -p .
}

api() {
  require git
  local apidiff=$PWD/.tools/apidiff-$APIDIFF/apidiff package changes status=0
  [[ -x $apidiff ]] || GOBIN=${apidiff%/*} go install "golang.org/x/exp/cmd/apidiff@$APIDIFF"
  # A shallow clone lacks the commit.
  git cat-file -e "$RELEASED" 2>/dev/null || git fetch --quiet origin "$RELEASED" ||
    die "the released commit, $RELEASED, is neither in this clone nor at its origin."
  released=$(mktemp -d)
  trap 'rm -rf "$released"' EXIT
  git archive "$RELEASED" | tar -x -C "$released"
  for package in "${RELEASED_PACKAGES[@]}"; do
    (cd "$released" && "$apidiff" -w api.export "./$package")
    # apidiff exits with 0 whatever it finds.
    changes=$("$apidiff" -incompatible "$released/api.export" "./$package")
    echo "$package: ${changes:-compatible}"
    [[ -z $changes ]] || status=1
  done
  return $status
}

bench() {
  require chromium maven
  CHROMIUM=$(browser_path chromium)
  export CHROMIUM
  build
  go run ./conformance/cmd/conform bench "$@"
  node tests/browser/bench.js
}

package() { build; archives; }

archives() {
  local version out=dist/packages stage=dist/stage target name
  version=$(dist/yarnlab --version | cut -d' ' -f3)
  rm -rf $out $stage
  mkdir -p $out
  for target in ${YARNLAB_TARGETS:-${TARGETS[@]}}; do
    name=yarnlab-$version-${target/\//-}
    mkdir -p "$stage/$name"
    cp LICENSE README.md dist/site/licenses.txt "$stage/$name"
    GOOS=${target%/*} GOARCH=${target#*/} program "$stage/$name/"
    if [[ $target == windows/* ]]; then
      go run ./internal/site/mkzip "$out/$name.zip" "$stage/$name"
    else
      tar -czf "$out/$name.tar.gz" -C $stage "$name"
    fi
  done
  cp -R dist/site "$stage/yarnlab-$version-site"
  tar -czf "$out/yarnlab-$version-site.tar.gz" -C $stage "yarnlab-$version-site"
  cp -R dist/site $stage/npm
  cp LICENSE web/embed/npm/* $stage/npm
  (cd $stage/npm && npm pkg set "version=$version" && npm pack --silent --pack-destination ../../packages)
  rm -rf $stage
  ls $out
}

install_program() {
  local dir=${1:-$(go env GOBIN)}
  dir=${dir:-$(go env GOPATH | cut -d: -f1)/bin}
  [[ $dir == /* ]] || dir=$OLDPWD/$dir
  build
  mkdir -p "$dir"
  install -m 755 dist/yarnlab "$dir/yarnlab"
  echo "Installed $dir/yarnlab"
  [[ :$PATH: == *:$dir:* ]] || echo "That directory is not on PATH. Add it: export PATH=\"$dir:\$PATH\""
}

command=${1:-build}
shift || true
[[ $command =~ ^(help|-h|--help)$ ]] && { usage; exit; }
need go "Install Go: https://go.dev/dl"
need node "Install Node.js 20 or later: https://nodejs.org"
case $command in
  api | build | site | quick | docs | edge | archives | bench | package) "$command" "$@" ;;
  serve) site; docs; program; exec dist/yarnlab serve "$@" ;;
  test) test_go; test_browser; say_what_was_left_out ;;
  test-browser | test-on-demand) "${command//-/_}" "$@"; say_what_was_left_out ;;
  test-quick | test-go | lint-go | lint-web) "${command/-/_}" "$@" ;;
  lint) lint_go; lint_web ;;
  sabotage) require maven; conformance/sabotage.sh ;;
  conformance) require maven; go run ./conformance/cmd/conform compare "$@" ;;
  install) install_program "$@" ;;
  *) usage >&2; exit 2 ;;
esac
