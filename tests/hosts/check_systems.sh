#!/usr/bin/env bash
# Builds and runs Blindspot on what is not Debian 12 with GCC. It needs root, and takes about half an hour for all.
#
#     check_systems.sh FOLDER [archive|deb|debian13|arm64|libcxx]...
#
# `archive` and `deb` need what `./bootstrap package` leaves. `debian13` takes the last commit.
set -euo pipefail
folder=$(realpath -m "$1")
shift
(($# > 0)) || set -- archive deb debian13 arm64 libcxx
cd "$(dirname "$0")/../.."
mkdir -p "$folder"
cores=$(getconf _NPROCESSORS_ONLN)
# shellcheck disable=SC2016  # the field is apt's
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$')

# Runs a command in the root NAME, which is first made as a bare Debian: in_debian SUITE NAME COMMAND...
in_debian() {
  local suite=$1 root=$folder/$2
  shift 2
  if [[ ! -d $root ]]; then
    debootstrap --variant=minbase "$suite" "$root.part" "$mirror" >"$root.log"
    mv "$root.part" "$root"
  fi
  # shellcheck disable=SC2016  # the inner shell expands them
  unshare --mount sh -c 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"' "$root" "$@"
}

in_debian13() { in_debian trixie "$@"; }

annotates() { "$@" annotate - --player "Paul Morphy" <docs/opera-game.pgn | tr '\n' ' ' | grep -F 'Only move: Qb8+' >/dev/null; }

check_archive() {
  in_debian13 bare true
  rm -rf "$folder/bare/opt/blindspot"
  tar --extract --file build/blindspot-*-linux-x64.tar.gz --directory "$folder/bare/opt"
  in_debian13 bare /opt/blindspot/blindspot doctor
  annotates in_debian13 bare /opt/blindspot/blindspot
}

check_deb() {
  local suite
  for suite in bookworm trixie; do
    in_debian $suite deb-$suite true
    cp build/blindspot_"$(build/blindspot --version | cut -d ' ' -f 2)"_*.deb "$folder/deb-$suite/tmp/blindspot.deb"
    cp tests/hosts/try_download.py docs/opera-game.pgn "$folder/deb-$suite/tmp/"
    in_debian $suite deb-$suite env DEBIAN_FRONTEND=noninteractive sh -c 'apt-get update -qq &&
      apt-get install -y -qq --no-install-recommends --reinstall /tmp/blindspot.deb python3 >/dev/null &&
      python3 /tmp/try_download.py blindspot /tmp/opera-game.pgn && dpkg --purge blindspot && test ! -e /usr/lib/blindspot'
  done
}

# From a clone: the demo, the tests that need no browser, python-chess or Stockfish 15.1, and an installation that outlives the clone.
check_debian13() {
  in_debian13 full mkdir -p /usr/local/share
  cp -r /usr/local/share/ca-certificates "$folder/full/usr/local/share/"  # it trusts whom this machine's owner trusts
  [[ -d $folder/full/checkout ]] || git clone --quiet "file://$PWD" "$folder/full/checkout"
  git -C "$folder/full/checkout" pull --quiet
  in_debian13 full env CI=true sh -c 'cd /checkout && ./bootstrap demo && ./bootstrap install /opt/blindspot &&
    cmake --build build --target blindspot-tests && ctest --test-dir build --parallel 2 -E "Chromium|python-chess|golden|explanations find|the cache answers every search|with Stockfish 15"'
  rm -rf "$folder/full/checkout"
  in_debian13 full /opt/blindspot/bin/blindspot doctor | grep -F /opt/blindspot/libexec/blindspot/stockfish
  annotates in_debian13 full /opt/blindspot/bin/blindspot
}

# Builds the tests that need no shell in FOLDER/NAME. Further arguments go to CMake.
build_from_sources() {
  configs/package/library_sources.sh build/sources
  cmake -S . -B "$folder/$1" -G Ninja --log-level=WARNING -DBLINDSPOT_LAB=OFF "-DBLINDSPOT_SOURCES=$PWD/build/sources" \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCMAKE_CXX_FLAGS_RELEASE=-O1 "${@:2}"
  cmake --build "$folder/$1" --parallel "$cores" --target blindspot blindspot-portable-tests
}

check_arm64() {
  local root=$folder/arm64-root
  if [[ ! -d $root ]]; then
    debootstrap --foreign --arch=arm64 --variant=minbase --include=libcurl4-openssl-dev,libsqlite3-dev,libzstd-dev,zlib1g-dev \
      bookworm "$root.part" "$mirror" >"$root.log"
    for package in "$root.part"/var/cache/apt/archives/*.deb; do
      dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink --directory "$root.part"
    done
    ln -sf libz.so.1 "$root.part/usr/lib/aarch64-linux-gnu/libz.so"  # the package's link is absolute
    mv "$root.part" "$root"
  fi
  build_from_sources arm64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCURL_NO_CURL_CMAKE=ON \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ "-DCMAKE_FIND_ROOT_PATH=$root" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE}=ONLY -DIconv_IS_BUILT_IN=ON \
    "-DCMAKE_EXE_LINKER_FLAGS=-Wl,-rpath-link,$root/usr/lib/aarch64-linux-gnu:$root/lib/aarch64-linux-gnu"
  qemu-aarch64 -L "$root" "$folder/arm64/blindspot-portable-tests"
}

# As near as Linux comes to macOS.
check_libcxx() {
  build_from_sources libcxx -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_FLAGS=-stdlib=libc++ \
    "-DCMAKE_EXE_LINKER_FLAGS=-static-libstdc++"
  "$folder/libcxx/blindspot-portable-tests"
  annotates "$folder/libcxx/blindspot"
}

for check in "$@"; do
  "check_$check"
  echo "It works: $check"
done
