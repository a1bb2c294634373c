#!/usr/bin/env bash
# Packs build/blindspot with Stockfish and every library but the C library, for other Linux systems.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=configs/package
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/CMakeCache.txt)
stage=build/portable/blindspot

"$here/engines.sh" linux build/portable/engine build/sources
rm -rf "$stage"
mkdir -p "$stage/lib"
strip -o "$stage/blindspot" build/blindspot
packages=()
while read -r library; do
  package=$(dpkg-query --search "*/$(basename "$(realpath "$library")")" | cut -d : -f 1 | grep -v -m 1 -e -cross)
  [[ $package != libc6 ]] || continue
  cp "$library" "$stage/lib/"
  packages+=("$package")
done < <(ldd build/blindspot | awk '$2 == "=>" { print $3 }')
# The older kind of search path holds for the libraries' own libraries too.
# shellcheck disable=SC2016  # the variable is the loader's
patchelf --force-rpath --set-rpath '$ORIGIN/lib' "$stage/blindspot"
cp -rl build/portable/engine "$stage/"
cp -r README.md LICENSE docs "$stage/"
"$here/licences.sh" "$stage/licences" "${packages[@]}"
{
  echo "The libraries in lib are unchanged from these Debian source packages, which 'apt-get source' gets:"
  dpkg-query --show --showformat '${source:Package}=${source:Version}\n' "${packages[@]}" | sort -u
} >"$stage/licences/sources.txt"

archive=build/blindspot-$version-linux-x64.tar.gz
tar --create --gzip --file "$archive" --owner 0 --group 0 --directory build/portable blindspot
echo "Made $archive"
