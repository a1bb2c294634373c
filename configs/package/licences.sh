#!/usr/bin/env bash
# Copies the licences of what is compiled into Blindspot, and of further Debian packages: licences.sh FOLDER [PACKAGE...]
set -euo pipefail
folder=$1
shift
mkdir -p "$folder"
for package in libboost-dev libcli11-dev libcpp-httplib-dev libfmt-dev libminizip-dev libsqlitecpp-dev libtomlplusplus-dev \
  libutf8proc-dev nlohmann-json3-dev "$@"; do
  [[ $package != libboost-dev ]] || package=$(dpkg-query --search /usr/include/boost/version.hpp | cut -d : -f 1)
  cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"
done
modules=$(dirname "$0")/../../plugin/web/node_modules
for package in cm-chessboard preact @preact/signals @preact/signals-core chess.js; do
  cp "$modules/$package/LICENSE" "$folder/${package/@preact\//preact-}.txt"
done
sed -n '/^Chess pieces/,/^-->/{/^-->/q;p}' "$modules/cm-chessboard/assets/pieces/standard.svg" >"$folder/classic-pieces.txt"
cp -rL /usr/share/common-licenses "$folder/"  # Debian's files refer to these
