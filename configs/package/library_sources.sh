#!/usr/bin/env bash
# Gets what configs/cmake/source_libraries.cmake builds from: library_sources.sh FOLDER
set -euo pipefail
"$(dirname "$0")/debian_source.sh" bookworm "$1" fmtlib utf8proc cpp-httplib
mkdir -p "$1/include"
# Links to these alone, since the rest of /usr/include is this system's C library.
ln -sfn -t "$1/include" /usr/include/{boost,CLI,nlohmann,toml++,catch2} ../cpp-httplib/httplib.h
