#!/usr/bin/env bash
# Builds, serves, tests or benchmarks Schedlab, first installing whatever is missing beside Rust and Node.
set -euo pipefail
cd "$(dirname "$0")"

WASM=wasm32-unknown-unknown
TARGET=${CARGO_TARGET_DIR:-target}
PYTHON=$TARGET/python/bin/python
PROFILE=page
MODE=production

say() { printf '\n== %s\n' "$*"; }
fail() { echo "$*" >&2; exit 1; }
tool() { (cd www && npx --no-install "$@"); }

set_up() {
  command -v cargo >/dev/null || fail "Schedlab needs Rust 1.89 or later."
  command -v npm >/dev/null || fail "Schedlab needs Node 20.19 or later."
  [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ] || rustup target add "$WASM"
  [ www/node_modules/.package-lock.json -nt www/package-lock.json ] || (cd www && npm ci)
}

first_command() {
  local name
  for name in "$@"; do
    command -v "$name" && return
  done
  return 1
}

# Sets a variable to a program's path: VARIABLE DEBIAN_PACKAGE OTHER_NAMES...
set_up_program() {
  local variable=$1 package=$2
  shift
  if ! first_command "${!variable:-}" "$@" >/dev/null; then
    command -v apt-get >/dev/null || fail "Install $package, or set $variable to its path."
    say "Installing $package"
    local as_root=env
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq --no-install-recommends $package >/dev/null
  fi
  export "$variable=$(first_command "${!variable:-}" "$@")"
}

set_up_chromium() {
  # Without a window to set up for each test, the tests take half as long.
  set_up_program CHROMIUM chromium-headless-shell chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

set_up_firefox() {
  set_up_program FIREFOX firefox-esr firefox "/Applications/Firefox.app/Contents/MacOS/firefox"
}

set_up_linters() {
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 || rustup component add clippy rustfmt
}

set_up_python() {
  command -v python3 >/dev/null || fail "The tests and the benchmarks need Python 3.11 or later."
  [ -x "$PYTHON" ] || python3 -m venv "$TARGET/python"
  "$PYTHON" -m pip install --quiet --disable-pip-version-check "$@"
}

ruff() {
  set_up_python "ruff~=0.14.0"
  "$PYTHON" -m ruff "$@" --no-cache --line-length 110 benches tests
}

compile_wasm() {
  # Panic messages hold source paths, which would otherwise give away the builder's home folder.
  CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
    cargo rustc --locked --lib --profile "$PROFILE" --target "$WASM" --no-default-features --features web --crate-type cdylib
}

bundle() {
  "$TARGET/debug/examples/schedlab-bindgen" "$TARGET/$WASM/$PROFILE/schedlab.wasm" www/wasm
  tool vite build --mode "$MODE" --logLevel warn
}

build() {
  say "Building dist/index.html"
  compile_wasm
  cargo build --locked --package schedlab-bindgen --examples
  bundle
}

# The algorithms' modules are declared by a macro, which cargo fmt does not look into.
format_rust() {
  cargo fmt --all -- "$@"
  grep -rl 'about: Algorithm {' src/labs | xargs rustfmt --edition 2024 "$@"
}

# Clippy is the compiler here, so that linting needs no build of its own. All share one build of the dependencies.
linted() {
  RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings cargo "$1" --locked --workspace --all-features "${@:2}"
}

test_rust() {
  say "Rust tests"
  set_up_linters
  format_rust --check
  linted test --lib
  linted build --bins --examples --test all --bench all
  linted test --profile dev --test all -- ${SCHEDLAB_DATA:+--include-ignored}
  linted test --profile dev --doc
  RUSTDOCFLAGS=-Dwarnings cargo doc --locked --lib --no-deps --no-default-features
}

test_python_examples() {
  say "The manual's Python examples"
  set_up_python "numpy>=2" "networkx>=3.4" ipython
  PATH=$(cd "$TARGET/debug" && pwd):$PATH "$PYTHON" tests/outside/manual_examples.py
}

lint_the_rest() {
  say "Linting"
  tool biome ci --error-on-warnings
  tool tsc
  ruff check
  ruff format --check
}

# Vite lists the page's own dependencies. These are the crates inside its wasm.
crate_licences() {
  local name version licence file
  cargo tree --locked --target "$WASM" --no-default-features --features web --edges normal,no-proc-macro \
    --prefix none --no-dedupe --format '{p} {l}' | tail -n +2 | sort -u |
    while read -r name version licence; do
      printf '\n## %s - %s (%s)\n\n' "$name" "${version#v}" "$licence"
      for file in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}"/{LICEN,licen,COPY,UNLICEN}*; do
        [ ! -f "$file" ] || cat "$file"
      done
    done
}

case "${1:-build}" in
  build)
    set_up
    build
    ;;
  serve)
    set_up
    PROFILE=serve
    MODE=quick
    build
    tool vite preview
    ;;
  test)
    set_up
    # The page's last stage takes one core for minutes, so the rest goes on beside it.
    compile_wasm &
    page=$!
    set_up_chromium
    set_up_firefox
    set_up_program DOT graphviz dot
    test_rust
    test_python_examples
    wait "$page"
    bundle
    lint_the_rest
    say "The page's own logic"
    tool vitest run
    say "Browser tests"
    tool playwright test --project tests
    tool playwright test lecture.spec --project firefox --grep "Min-min gives|a tie is said"
    ;;
  bench)
    set_up
    set_up_chromium
    set_up_python simpy==4.1.1 anrg-saga==2.0.2 highspy==1.15.1
    build
    SCHEDLAB_PYTHON=$PYTHON cargo bench --locked --bench all
    SCHEDLAB_TARGET=$(cd "$TARGET" && pwd) tool playwright test --project bench --workers 1
    ;;
  smoke)
    set_up
    set_up_chromium
    set_up_firefox
    set_up_linters
    set_up_program WEBKIT webkit2gtk-driver WebKitWebDriver
    set_up_program XVFB xvfb xvfb-run
    set_up_program PDFLATEX "texlive-latex-extra lmodern" pdflatex
    build
    say "Compiling the studies' TeX"
    linted test --profile dev --test all exports_its_tables
    say "The library, from another crate"
    tests/outside/other_crate.sh
    say "Firefox"
    tool playwright test --project firefox
    say "WebKit"
    (cd www && "$XVFB" -a npx --no-install playwright test --project webkit --workers 1)
    ;;
  package)
    set_up
    build
    crate_licences >>dist/LICENCES.md
    (cd www && node package.js)
    say "Wrote dist/schedlab.zip"
    ;;
  format)
    set_up
    format_rust
    ruff format
    tool biome check --write
    ;;
  *) fail "usage: ./build.sh [serve | test | smoke | bench | package | format]" ;;
esac
