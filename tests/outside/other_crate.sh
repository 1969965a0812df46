#!/usr/bin/env bash
# Builds the manual's Rust example as a crate of its own: from the last commit by a git URL, and from the packaged crate.
# It also runs the library as bare WebAssembly, which has no clock and no JavaScript glue.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
outside=$(mktemp -d)
trap 'rm -r "$outside"' EXIT
export CARGO_TARGET_DIR=$checkout/target/outside CARGO_PROFILE_DEV_DEBUG=false

depend_on() {
  printf '[package]\nname = "outside"\nedition = "2024"\n[lib]\ncrate-type = ["cdylib"]\n[dependencies]\n' >Cargo.toml
  echo "schedlab = { $1, default-features = false }" >>Cargo.toml
}

prints_the_papers_result() {
  cargo run --quiet --bin outside | tee printed
  [ "$(head -n 1 printed)" = 80 ] && tail -n 1 printed | grep -q 'T1.*108'
}

cargo package --quiet --no-verify --allow-dirty --manifest-path "$checkout/Cargo.toml" --package schedlab
cd "$outside"
mkdir src packaged
tar -xzf "$(ls -t "$CARGO_TARGET_DIR"/package/schedlab-*.crate | head -n 1)" --strip-components 1 -C packaged
awk '/^```/ { is_rust = ($0 == "```rust"); next } is_rust' "$checkout/docs/library.md" >src/main.rs
cp "$checkout/tests/outside/bare_wasm.rs" src/lib.rs

depend_on "git = \"file://$checkout\", rev = \"$(git -C "$checkout" rev-parse HEAD)\""
prints_the_papers_result
depend_on 'path = "packaged"'
prints_the_papers_result

cargo build --quiet --lib --target wasm32-unknown-unknown
node -e '
  const module = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
  // The workbook reader links wasm-bindgen, whose imports must exist. To call one of them fails the test.
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module))
    (imports[from] ??= {})[name] = () => assert.fail(`${name} was called`);
  const { heuristic, search } = new WebAssembly.Instance(module, imports).exports;
  assert.deepEqual([heuristic(), search()], [160, 100]);
' "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/outside.wasm"
