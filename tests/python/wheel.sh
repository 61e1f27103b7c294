#!/usr/bin/env bash
# Tests the wheel in target/wheels/, in a fresh virtual environment outside the checkout. Arguments go to pytest.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"${PYTHON:-python3}" -m venv venv
bin=$scratch/venv/bin
install() { PATH=$bin "$bin/pip" install --quiet --disable-pip-version-check --no-compile "$@"; }

# At first there is no Rust or Node on the path, and no package but those that the wheel asks for.
install "$checkout"/target/wheels/*.whl
PATH=$bin "$bin/python" "$checkout/tests/python/smoke.py"

install -r "$checkout/tests/python/requirements.txt"
"$bin/python" -m pytest --quiet --config-file "$checkout/pyproject.toml" "$checkout/tests/python" "$@"
JUPYTER=$bin/jupyter node --test --test-reporter=spec "$checkout/tests/python/notebook.test.js"
