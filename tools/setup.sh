# shellcheck shell=bash
# Finds or installs each tool that tools/dev needs. Downloads go to the user's cache directory.

oldest_node=20.19
# Older ones corrupt the module's table of JavaScript values.
oldest_wasm_opt=110
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kfold-lab

have() { command -v "$1" >/dev/null; }
fail() { echo "tools/dev: $1" >&2 && exit 1; }
have_wasm_target() { have rustc && [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]; }

# Whether a command's first version number is at least this one.
at_least() {
  local found
  found=$("$2" --version | grep -oE '[0-9][0-9.]*' | head -n 1) && printf '%s\n' "$1" "$found" | sort -C -t. -k1,1n -k2,2n
}
have_node() { have node && at_least $oldest_node node; }
have_old_wasm_opt() { have wasm-opt && ! at_least $oldest_wasm_opt wasm-opt; }

# Its installer makes micromamba a shell function, which scripts cannot see, and exports the program's path.
mamba=$(type -P micromamba || type -P "${MAMBA_EXE:-$HOME/.local/bin/micromamba}" || true)

# Takes a name in the cache, a program that shows it to be whole, and micromamba's arguments.
conda_environment() {
  [[ -x $cache/$1/bin/$2 ]] || { [[ -n $mamba ]] && "$mamba" create -q -y -p "$cache/$1" "${@:3}"; }
}

# Succeeds only where Debian packages can be installed with no password.
apt_install() {
  have apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo -n "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# Trunk does not build without its lock file, whose libdeflate asks for AVX-512 in words that GCC 16 has dropped.
install_trunk() {
  local lacks=-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT
  CFLAGS="${CFLAGS:-} ${lacks}_AVX512VNNI ${lacks}_VPCLMULQDQ" cargo install --locked trunk --version '^0.21'
}

need_toolchain() {
  if have_wasm_target && have trunk && have_node && ! have_old_wasm_opt; then
    return
  elif conda_environment tools trunk -f environment.yml; then
    PATH=$cache/tools/bin:$PATH
  elif have_node && { have_wasm_target || have rustup; }; then
    have_wasm_target || rustup target add wasm32-unknown-unknown
    have trunk || install_trunk
    # Given a version, Trunk passes over the one on the path and downloads its own.
    if have_old_wasm_opt; then export TRUNK_TOOLS_WASM_OPT=version_123; fi
  else
    fail "install either micromamba, or rustup and Node.js $oldest_node or later, then run this again"
  fi
}

need_wasm_bindgen() {
  local version root
  version=$(sed -n 's/^version = "\(.*\)"/\1/p' tools/wasm-bindgen/Cargo.toml)
  root=$cache/wasm-bindgen-$version-$(cat tools/wasm-bindgen/*.rs | cksum | cut -d " " -f 1)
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
  node tools/packages.js
}

# An environment counts only if its pip runs: without python3-venv, Debian makes one that has none.
find_python() {
  for PYTHON in "$cache"/python/{bin/python,Scripts/python.exe}; do
    "$PYTHON" -m pip --version &>/dev/null && export PYTHON && return
  done
  return 1
}

# Takes pip's arguments.
need_python() {
  find_python || { { python3 -m venv --clear "$cache/python" || python -m venv --clear "$cache/python"; } && find_python; } ||
    fail "install Python 3 with its venv module (python3-venv on Debian), then run this again"
  "$PYTHON" -m pip install --quiet --disable-pip-version-check "$@"
}

# Only CI insists on it.
need_actionlint() {
  have actionlint || conda_environment actionlint actionlint -c conda-forge actionlint=1.7 || {
    [[ -z ${CI:-} ]] || fail "install actionlint, or micromamba"
    echo "tools/dev: no actionlint here, so the workflows go unchecked" >&2 && return 1
  }
  PATH=$PATH:$cache/actionlint/bin
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || have chromium-headless-shell || apt_install chromium-headless-shell fonts-liberation 2>/dev/null || true
  node tests/browser/support/find-browser.js ||
    npx playwright-core install chromium ||
    fail "install Chromium or Chrome, or set CHROMIUM to its path"
}

# Where Firefox or WebKit cannot be installed, their tests are reported as skipped. In CI they fail.
need_other_browsers() {
  have geckodriver || conda_environment firefox geckodriver -c conda-forge firefox geckodriver ||
    echo "tools/dev: no geckodriver here, so Firefox goes untested" >&2
  PATH=$PATH:$cache/firefox/bin
  { have WebKitWebDriver && have Xvfb; } || apt_install webkit2gtk-driver xvfb ||
    echo "tools/dev: no WebKitWebDriver here, so WebKit goes untested" >&2
}
