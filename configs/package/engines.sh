#!/usr/bin/env bash
# Builds the Stockfish of a download in FOLDER, unless it is there: one for AVX2, one for any x86-64, and their source.
#
#     engines.sh linux|windows FOLDER SOURCES
set -euo pipefail
here=$(dirname "$(realpath "$0")")
system=$1
folder=$(realpath -m "$2")
[[ ! -d $folder ]] || exit 0
"$here/debian_source.sh" trixie "$3" stockfish
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$3/stockfish" "$work/"
cd "$work"
mkdir engine
tar --create --xz --file engine/stockfish-source.tar.xz --exclude '*.nnue' stockfish

# The networks stay files, so that the two programs share them.
flags=-DNNUE_EMBEDDING_OFF ending='' toolchain=(EXTRALDFLAGS='-static-libstdc++ -static-libgcc')
if [[ $system == windows ]]; then
  flags+=' -Wa,-muse-unaligned-vector-move' ending=.exe toolchain=(COMP=mingw)
fi
joined=$("$here/../engine/join_sources.sh" stockfish/src)
build() {
  cp -rl stockfish "for-$2"
  make -s -C "for-$2/src" all "ARCH=$2" "SRCS=$joined" "EXTRACXXFLAGS=$flags -Wno-shadow" "${toolchain[@]}"
  strip -o "engine/$1$ending" "for-$2/src/stockfish$ending"
}
build stockfish x86-64 &
build stockfish-avx2 x86-64-avx2
wait $!
cp stockfish/{Copying.txt,AUTHORS,src/*.nnue} engine/
cat >engine/README.txt <<EOF
Stockfish is a separate program, by the people in AUTHORS, under the GNU General Public License, version 3 (Copying.txt).
Its complete and unchanged source is in stockfish-source.tar.xz, and its networks are the two .nnue files.
It was built in src with: make all ARCH=x86-64 (or x86-64-avx2) EXTRACXXFLAGS="$flags" ${toolchain[*]@Q}
Most of its .cpp files were compiled as one, which only saves time.
EOF
mkdir -p "$(dirname "$folder")"
mv engine "$folder"
