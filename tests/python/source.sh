#!/usr/bin/env bash
# The package installs from the sdist in target/wheels/ and from a git URL, and each time it holds the page.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# This checks packaging, not speed, so it reuses the dependencies of development builds.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target} MATURIN_PEP517_ARGS=--profile=dev
cd "$scratch"

installs() {
  "${PYTHON:-python3}" -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --no-deps "$2"
  "$1/bin/kfold-lab" run 'learner=knn&trials=200' --json >"$1.json"
  "$1/bin/kfold-lab" site "$1-site" >/dev/null
  grep -q '"ratio"' "$1.json"
  grep -q KfoldLab "$1-site/kfold-lab.js"
  echo "ok: pip installs from $1"
}

installs sdist "$checkout"/target/wheels/*.tar.gz

# A snapshot of the working tree, so that uncommitted changes are tested too. It has no built page.
git init --quiet repository
git -C repository --work-tree="$checkout" add --all
git -C repository -c user.name=test -c user.email=test@localhost commit --quiet --message snapshot
installs git "git+file://$scratch/repository"

cmp sdist.json git.json
