#!/usr/bin/env bash
# Builds Stockfish with the vector instructions of this processor, as FOLDER/stockfish.
#
#     build_stockfish.sh FOLDER [ARCH]
#
# The source is Debian 13's package, which includes the networks.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
folder=$(realpath -m "$1")
architecture=${2:-native}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$here/../package/debian_source.sh" trixie "$work" stockfish
cd "$work/stockfish"
make -C src profile-build "ARCH=$architecture" "SRCS=$("$here/join_sources.sh" src)"
src/stockfish bench 16 1 4 >/dev/null
strip src/stockfish
mkdir -p "$folder"
cp Copying.txt "$folder/"
cp src/stockfish "$folder/stockfish.part"
mv "$folder/stockfish.part" "$folder/stockfish"
