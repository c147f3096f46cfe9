# shellcheck shell=bash
# Sourced by the other scripts: installs packages, configures and builds.
# Changes to the project's root. BUILD names the build folder, relative to that root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 2
ROOT=$PWD
BUILD=${BUILD:-build}
JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

# The Debian packages that building and testing need.
BUILD_PACKAGES=(
  autoconf
  automake
  check
  g++ # for libstdc++.a, which the archive of libxml2 needs
  gcc
  git # for `modelc diff REV:PATH` and its tests
  libassimp-dev # this, libjpeg-dev and libyaml-dev are only for modelc-import
  libbz2-dev
  libc6-dev
  libdeflate-dev
  libjpeg-dev
  liblzma-dev
  libmd-dev
  libminizip-dev
  libqhull-dev
  libpng-dev
  libtool
  libxml2-dev
  libxml2-utils # xmllint, for the tests of the XSD
  libyaml-dev
  make
  pkg-config
  zlib1g-dev
)

is_installed() {
  [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# install_packages PACKAGE...: install those that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian. If a step fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then
    return
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Run this as root, then try again: apt-get install ${missing[*]}" >&2
      return 2
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source need not stop us: the installation says if it mattered.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
}

# configure_build [ARGUMENT...]: without arguments, an existing configuration is kept.
configure_build() {
  if [[ ! -x configure || ! -f Makefile.in ]]; then
    ./autogen.sh
  fi
  if [[ -f $BUILD/Makefile && ($# == 0 || $(cat "$BUILD/.arguments" 2>/dev/null) == "$*") ]]; then
    return
  fi
  echo "Configuring in $BUILD" >&2
  mkdir -p "$BUILD"
  (cd "$BUILD" && "$ROOT/configure" --quiet "$@")
  # make does not notice that flags have changed.
  run_make clean >/dev/null
  echo "$*" >"$BUILD/.arguments"
}

run_make() {
  make --silent --no-print-directory --jobs "$JOBS" --directory "$BUILD" LIBTOOLFLAGS=--silent "$@"
}

# set_up [ARGUMENT...]: from a fresh machine to the program and the libraries.
set_up() {
  install_packages "${BUILD_PACKAGES[@]}"
  configure_build "$@"
  echo "Building in $BUILD" >&2
  run_make V=1 all
}
