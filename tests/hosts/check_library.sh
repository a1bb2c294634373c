#!/usr/bin/env bash
# Installs the build in FOLDER into a fresh prefix, then builds and runs the example of docs/reference/library.md there.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

code_block() { awk -v fence="\`\`\`" -v kind="$1" '$0 == fence kind { on = 1; next } on && $0 == fence { exit } on' "$source/docs/reference/library.md"; }

cmake --install "$1" --prefix "$work/prefix" >/dev/null
cd "$work"
code_block cmake >CMakeLists.txt
code_block cpp >example.cpp
cmake -S . -B build -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_CXX_FLAGS='-Wall -Werror' >/dev/null
cmake --build build
echo '1. d4 d5 2. e3 Bf5 3. f3 e6 4. c3 Nc6 5. b3 Qf6 6. Bd3 Bxd3 7. Qxd3 *' >game.pgn
XDG_CACHE_HOME=$work build/example game.pgn | tee result
grep -q '^game 1: Qg6 was the only move, and [5-9][0-9]% miss it$' result
