#!/usr/bin/env bash
# Cross-builds for Windows in build/windows, and leaves a zip archive and an installer in build. Flags go to CMake.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=$PWD/configs/package
folder=$PWD/build/windows
libraries=$folder/libraries
sources=$PWD/build/sources
stage=$folder/Blindspot

# Later builds of libcurl bring 40 MB of ICU with them. This one checks certificates against Windows' own store.
[[ -d $libraries/conda-meta ]] ||
  micromamba create --quiet --yes --prefix "$libraries" --platform win-64 --channel conda-forge libcurl=8.18 libsqlite zlib zstd
"$here/library_sources.sh" "$sources"
[[ -d $here/libiconv/node_modules ]] || npm ci --prefix "$here/libiconv" --ignore-scripts --loglevel error
"$here/engines.sh" windows "$folder/engine" "$sources"

cmake -S . -B "$folder" -G Ninja --log-level=WARNING --no-warn-unused-cli --toolchain configs/cmake/mingw.cmake -DBLINDSPOT_LAB=OFF \
  -DBLINDSPOT_WHOLE_FOLDERS=ON "-DBLINDSPOT_SOURCES=$sources" "-DCMAKE_FIND_ROOT_PATH=$libraries/Library" -DCMAKE_PREFIX_PATH=/ -DCURL_NO_CURL_CMAKE=ON "$@"
cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target blindspot blindspot-app
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$folder/CMakeCache.txt")

# Copies the DLLs that a file needs, and theirs, but for those that Windows 10 has.
add_libraries_of() {
  local name file
  for name in $(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p'); do
    file=$(find "$libraries/Library/bin" -iname "$name" ! -iname 'api-ms-*' ! -iname ucrtbase.dll)
    [[ -n $file && ! -e $stage/${file##*/} ]] || continue
    cp "$file" "$stage/"
    add_libraries_of "$file"
  done
}

rm -rf "$stage"
mkdir -p "$stage/licences"
for program in blindspot.exe blindspot-app.exe iconv.dll; do x86_64-w64-mingw32-strip -o "$stage/$program" "$folder/$program"; done
add_libraries_of "$stage/blindspot.exe"
cp -rl "$folder/engine" "$stage/"
cp -r README.md docs "$stage/"
cp LICENSE "$stage/LICENSE.txt"
cp "$here/windows-readme.txt" "$stage/Start here.txt"
for package in libcurl libssh2 openssl libzlib zstd vc14_runtime; do
  unpacked=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["link"]["source"])' <"$(echo "$libraries/conda-meta/$package"-[0-9]*.json)")
  cp -rL "$unpacked/info/licenses" "$stage/licences/$package"
done
tar --create --gzip --file "$stage/licences/libiconv-source.tar.gz" --owner 0 --group 0 \
  --directory "$here/libiconv/node_modules/iconv" LICENSE deps/libiconv support
"$here/licences.sh" "$stage/licences" mingw-w64-common gcc-mingw-w64-base

# shellcheck disable=SC2016  # the variable is the installer's
find "$stage" -mindepth 1 -depth \( -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' \) |
  sed 's|/|\\|g' >"$stage.removal.nsh"
name=$PWD/build/blindspot-$version-windows-x64
rm -f "$name.zip"
(cd "$folder" && zip --quiet --recurse-paths "$name.zip" Blindspot) &
makensis -V2 "-DVERSION=$version" "-DSTAGE=$stage" "-DINSTALLER=$name-setup.exe" "$here/installer.nsi"
wait $!
echo "Made $name.zip and $name-setup.exe"
