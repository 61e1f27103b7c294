#!/usr/bin/env bash
# Set-up copes with the machines that people have, and works on the oldest Node that the README names.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/setup.sh
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Makes a program that only prints this.
pretend() { mkdir -p "$(dirname "$1")" && printf '#!/bin/sh\necho "%s"\n' "$2" >"$1" && chmod +x "$1"; }
# A failed command ends this script, but a negated one would not.
refute() { if "$@"; then fail "should have failed: $*"; fi; }

(
  PATH=$scratch/bin:$PATH
  pretend "$scratch/bin/wasm-opt" "wasm-opt version 108 (version_108)" && have_old_wasm_opt
  pretend "$scratch/bin/wasm-opt" "wasm-opt version 110 (version_110)" && refute have_old_wasm_opt
  for version in 18.20.8 20.9.0; do pretend "$scratch/bin/node" "v$version" && refute have_node; done
  for version in "$oldest_node.0" 22.1.0; do pretend "$scratch/bin/node" "v$version" && have_node; done
  echo "ok: old tools are passed over"
)

pretend "$scratch/elsewhere/micromamba" ""
[[ $(MAMBA_EXE=$scratch/elsewhere/micromamba PATH='' "$BASH" -c 'source tools/setup.sh; echo "$mamba"') == "$scratch"/* ]]
echo "ok: micromamba is found through MAMBA_EXE"

(
  cache=$scratch/cache
  python3 -m venv --without-pip "$cache/python"
  refute find_python
  pretend "$cache/python/Scripts/python.exe" "pip 25" && find_python
  echo "ok: a half-made Python environment is passed over, and one of Windows is found"
)

grep -q "Node.js $oldest_node or later" README.md
if ! conda_environment "node-$oldest_node" node -c conda-forge "nodejs=$oldest_node"; then
  echo "skipped: Node.js $oldest_node needs micromamba" && exit
fi
PATH=$cache/node-$oldest_node/bin:$PATH
mkdir "$scratch/project" "$scratch/project/tests" && cd "$scratch/project"
cp -R "$checkout"/{.npmrc,package.json,package-lock.json,eslint.config.js,index.html,tools,www} .
cp -R "$checkout/tests/browser" tests
# This is about Node, so the workbook reader is not compiled.
echo 'export const workbookModule = () => new Uint8Array(8);' >tools/workbook.js

# What another Node installed must not be kept.
mkdir node_modules && touch node_modules/broken && echo v18.20.8 >node_modules/.installed-for
mkdir dist && cp index.html dist && touch dist/engine.wasm && echo 'const wasm_bindgen = { initSync() {} };' >dist/engine.js
node tools/bundle.js &>log || { cat log && exit 1; }
[[ ! -e node_modules/broken && -s dist/kfold-lab.html ]]
npx eslint tools/packages.js
npx prettier --version >/dev/null
npx tsc --version >/dev/null
node tests/browser/support/drivers.js
node --test tests/browser/size.test.js >/dev/null
echo "ok: installs and bundles on Node.js $(node --version)"
