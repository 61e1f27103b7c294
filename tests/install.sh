#!/usr/bin/env bash
# The command installs from a packaged crate and from a git URL, and runs outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# This checks packaging, not speed, so it reuses the dependencies of development builds.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
cd "$scratch"

installs() {
  cargo install --quiet --locked --debug --root "$scratch/$1" "${@:2}"
  [[ $(ls "$1/bin") == kfold-lab ]]
  "$1/bin/kfold-lab" run 'learner=knn&trials=200' --json >"$1.json"
  grep -q '"ratio"' "$1.json"
  echo "ok: installs from $1 with $(cargo --version)"
}

cargo package --quiet --allow-dirty --no-verify --manifest-path "$checkout/Cargo.toml" -p kfold-lab
mkdir crate
tar -xzmf "$(ls -t "$CARGO_TARGET_DIR"/package/kfold-lab-*.crate | head -n 1)" -C crate --strip-components=1
installs package --path crate

# A snapshot of the working tree, so that uncommitted changes are tested too.
git init --quiet repository
git -C repository --work-tree="$checkout" add --all
git -C repository -c user.name=test -c user.email=test@localhost commit --quiet --message snapshot
installs git --git "file://$scratch/repository"

cmp package.json git.json
