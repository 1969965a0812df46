#!/usr/bin/env bash
# Builds, serves, tests or benchmarks Schedlab, first installing whatever is missing beside Rust and Node.
set -euo pipefail
cd "$(dirname "$0")"

WASM=wasm32-unknown-unknown
TARGET=${CARGO_TARGET_DIR:-target}
PYTHON=$TARGET/python/bin/python

say() { printf '\n== %s\n' "$*"; }
fail() { echo "$*" >&2; exit 1; }
tool() { (cd www && npx --no-install "$@"); }

set_up() {
  command -v cargo >/dev/null || fail "Schedlab needs Rust 1.89 or later."
  command -v npm >/dev/null || fail "Schedlab needs Node 20.19 or later."
  [ -d "$(rustc --print sysroot)/lib/rustlib/$WASM" ] || rustup target add "$WASM"
  [ www/node_modules/.package-lock.json -nt www/package-lock.json ] || (cd www && npm ci)
}

find_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
  return 1
}

set_up_chromium() {
  if ! find_chromium >/dev/null; then
    command -v apt-get >/dev/null || fail "Install Chromium or Chrome, or set CHROMIUM to its path."
    say "Installing Chromium"
    local as_root=env
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq chromium >/dev/null
  fi
  CHROMIUM=$(find_chromium)
  export CHROMIUM
}

# Python serves only the benchmarks' rivals, and their linter.
set_up_python() {
  command -v python3 >/dev/null || fail "The tests and benchmarks need Python 3.11 or later."
  [ -x "$PYTHON" ] || python3 -m venv "$TARGET/python"
  "$PYTHON" -m pip install --quiet --disable-pip-version-check "$@"
}

ruff() {
  set_up_python "ruff~=0.14.0"
  "$PYTHON" -m ruff "$@" --no-cache --line-length 110 benches
}

build() {
  say "Building dist/index.html"
  # Panic messages hold source paths, which would otherwise give away the builder's home folder.
  CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
    cargo rustc --locked --lib --profile page --target "$WASM" --no-default-features --features web --crate-type cdylib
  cargo run --locked --quiet --package schedlab-bindgen -- "$TARGET/$WASM/page/schedlab.wasm" www/wasm
  tool vite build --logLevel warn
}

# The algorithms' modules are declared by a macro, which cargo fmt does not look into.
format_rust() {
  cargo fmt --all -- "$@"
  rustfmt --edition 2024 "$@" src/bag/heuristics/*.rs src/{graph,cube}/methods/*.rs src/balance/policies/*.rs
}

lint() {
  say "Linting"
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 || rustup component add clippy rustfmt
  format_rust --check
  cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
  cargo clippy --locked --lib --target "$WASM" --no-default-features --features web -- -D warnings
  tool biome ci --error-on-warnings
  tool tsc
  ruff check
  ruff format --check
}

case "${1:-build}" in
  build)
    set_up
    build
    ;;
  serve)
    set_up
    build
    tool vite preview
    ;;
  test)
    set_up
    set_up_chromium
    build
    lint
    say "Rust tests"
    cargo test --locked --all-features
    say "Browser tests"
    tool playwright test --project tests
    ;;
  bench)
    set_up
    set_up_chromium
    set_up_python simpy==4.1.1 anrg-saga==2.0.2
    build
    SCHEDLAB_PYTHON=$PYTHON cargo bench --locked --bench '*'
    tool playwright test --project bench --workers 1
    ;;
  format)
    set_up
    format_rust
    ruff format
    tool biome check --write
    ;;
  *) fail "usage: ./build.sh [serve | test | bench | format]" ;;
esac
