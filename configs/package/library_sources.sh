#!/usr/bin/env bash
# Gets what configs/cmake/source_libraries.cmake builds from: library_sources.sh FOLDER
set -euo pipefail
"$(dirname "$0")/debian_source.sh" bookworm "$1" fmtlib utf8proc cpp-httplib sqlitecpp minizip
# Debian 12's Boost.Process needs a compiled library, and does not build with today's libc++.
[[ -d $1/boost/include ]] || micromamba create --quiet --yes --prefix "$(realpath "$1")/boost" --channel conda-forge libboost-headers=1.91
mkdir -p "$1/include"
# Links to these alone, since the rest of /usr/include is this system's C library.
ln -sfn -t "$1/include" /usr/include/{CLI,nlohmann,toml++,catch2} ../boost/include/boost ../cpp-httplib/httplib.h
