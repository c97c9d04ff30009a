#!/bin/sh
# Makes sure that the named system packages' programs and headers are present. On Debian and Ubuntu
# it installs what is missing; elsewhere it says what to install.
set -eu

have_program() { command -v "$1" >/dev/null 2>&1; }

have_clang() {
  for version in -24 -23 -22 -21 -20 -19; do
    have_program "clang++$version" && return 0
  done
  have_program clang++ && [ "$(clang++ -dumpversion | cut -d. -f1)" -ge 19 ]
}

have() {
  case $1 in
    g++) have_program g++ || have_program c++ ;;
    clang) have_clang ;;
    libgtest-dev) echo '#include <gtest/gtest.h>' | c++ -std=c++17 -E -x c++ - >/dev/null 2>&1 ;;
    libthrust-dev) echo '#include <thrust/version.h>' | c++ -E -x c++ - >/dev/null 2>&1 ;;
    nlohmann-json3-dev) echo '#include <nlohmann/json_fwd.hpp>' | c++ -std=c++17 -E -x c++ - >/dev/null 2>&1 ;;
    python3-numpy) python3 -c 'import numpy' 2>/dev/null || /usr/bin/python3 -c 'import numpy' 2>/dev/null ;;
    chromium) have_program chromium || have_program chromium-browser || have_program google-chrome ;;
    nginx-light) have_program nginx || have_program /usr/sbin/nginx ;;
    *) have_program "$1" ;;
  esac
}

missing=
for name in "$@"; do
  have "$name" || missing="$missing $name"
done
[ -n "$missing" ] || exit 0

if ! have_program apt-get; then
  echo "Please install, with your system's package manager:$missing" >&2
  exit 1
fi
as_root=
if [ "$(id -u)" -ne 0 ]; then
  have_program sudo || { echo "Please run, as root: apt-get install$missing" >&2; exit 1; }
  as_root=sudo
fi

$as_root apt-get update -qq
packages=
for name in $missing; do
  # The unversioned clang of a stable release lacks the newer AMD chips.
  if [ "$name" = clang ] && apt-cache show clang-19 >/dev/null 2>&1; then name=clang-19; fi
  packages="$packages $name"
done
echo "Installing system packages:$packages" >&2
# shellcheck disable=SC2086 # The list is meant to split.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >&2
