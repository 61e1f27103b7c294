# shellcheck shell=bash
# Finds or installs each tool that tools/dev needs. Downloads go to the user's cache directory.

ruff_version=0.17.8
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kfold-lab
export PYTHON=$cache/python/bin/python

have() { command -v "$1" >/dev/null; }
fail() { echo "tools/dev: $1" >&2 && exit 1; }
have_wasm_target() { have rustc && [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]; }

# Succeeds only where Debian packages can be installed with no password.
apt_install() {
  have apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo -n "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

need_toolchain() {
  if have_wasm_target && have trunk && have node; then
    return
  elif [[ -x $cache/tools/bin/trunk ]] || have micromamba; then
    [[ -x $cache/tools/bin/trunk ]] || micromamba create -q -y -p "$cache/tools" -f environment.yml
    PATH=$cache/tools/bin:$PATH
  elif have rustup; then
    have node || fail "install Node.js 20 or later, then run this again"
    rustup target add wasm32-unknown-unknown
    have trunk || cargo install --locked trunk --version '^0.21'
  else
    fail "install either micromamba, or rustup and Node.js 20 or later, then run this again"
  fi
}

need_wasm_bindgen() {
  local version root
  version=$(sed -n 's/^version = "\(.*\)"/\1/p' tools/wasm-bindgen/Cargo.toml)
  root=$cache/wasm-bindgen-$version
  if [[ ! -x $root/bin/wasm-bindgen ]]; then
    # With the whole workspace's features, the macros built here also serve Clippy and the tests.
    cargo build --locked --workspace --example wasm-bindgen --target-dir target
    mkdir -p "$root/bin" && cp target/debug/examples/wasm-bindgen "$root/bin/"
  fi
  PATH=$root/bin:$PATH
}

need_build_tools() {
  need_toolchain
  need_wasm_bindgen
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci
}

# Takes pip's arguments.
need_python() {
  have python3 || fail "install Python 3, then run this again"
  [[ -x $PYTHON ]] || python3 -m venv "$cache/python"
  "$PYTHON" -m pip install --quiet --disable-pip-version-check "$@"
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || have chromium-headless-shell || apt_install chromium-headless-shell fonts-liberation 2>/dev/null || true
  node tests/browser/support/find-browser.js ||
    npx playwright-core install chromium ||
    fail "install Chromium or Chrome, or set CHROMIUM to its path"
}

# Where Firefox or WebKit cannot be installed, their tests are reported as skipped.
need_other_browsers() {
  if ! have geckodriver && [[ ! -x $cache/firefox/bin/geckodriver ]] && have micromamba; then
    micromamba create -q -y -p "$cache/firefox" -c conda-forge firefox geckodriver
  fi
  PATH=$PATH:$cache/firefox/bin
  { have WebKitWebDriver && have Xvfb; } || apt_install webkit2gtk-driver xvfb ||
    echo "tools/dev: no WebKitWebDriver here, so WebKit goes untested" >&2
}
