#!/usr/bin/env bash
# Joins Stockfish's files into one, so that their headers are read once, and prints what to give make as SRCS. The program
# is the same, since the linker optimises it as a whole in any case.
#
#     join_sources.sh FOLDER
set -euo pipefail
cd "$1"
# These two define names that others define too.
includes=$(find . -name '*.cpp' ! -name joined.cpp ! -name uci.cpp ! -name tbprobe.cpp -printf '#include "%P"\n' | LC_ALL=C sort)
echo "$includes" >joined.cpp
echo joined.cpp uci.cpp syzygy/tbprobe.cpp
