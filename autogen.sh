#!/bin/sh
# Generate the configure script. Needed in a git checkout only.
set -eu
cd "$(dirname "$0")"
mkdir -p build-aux/m4
autoreconf --install
