#!/usr/bin/env bash
# Builds Stockfish with the vector instructions of this processor, as FOLDER/stockfish.
#
#     build_stockfish.sh FOLDER [ARCH]
#
# The source is Debian 13's package, which includes the networks. It comes from the mirror that apt already uses, and is
# checked against Debian's signed index. It needs no root, and leaves apt's own lists alone.
set -euo pipefail
folder=$(realpath -m "$1")
architecture=${2:-native}
suite=trixie
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

fail() {
  echo "$1" >&2
  exit 1
}

# shellcheck disable=SC2016  # the field is apt's
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') ||
  fail "apt knows no Debian mirror"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache/archives/partial
echo "deb-src [signed-by=$keyring] $mirror $suite main" >sources.list
private=(-o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$work/lists"
  -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
apt-get "${private[@]}" -qq --error-on=any update

read -r checksum tarball < <(apt-cache "${private[@]}" showsrc stockfish |
  awk 'length($1) == 64 && $3 ~ /\.orig\.tar\./ { print $1, $3 }') || fail "$suite has no source of Stockfish"
# A mirror may lack the package's other files, which are not needed.
apt-get "${private[@]}" -qq source --download-only stockfish || true
sha256sum --check --quiet <<<"$checksum  $tarball" || fail "$tarball is missing, or is not the one in the signed index"

tar --extract --file "$tarball" --strip-components 1
make -C src --jobs "$(getconf _NPROCESSORS_ONLN)" profile-build "ARCH=$architecture"
src/stockfish bench 16 1 4 >/dev/null
strip src/stockfish
mkdir -p "$folder"
cp Copying.txt "$folder/"
cp src/stockfish "$folder/stockfish.part"
mv "$folder/stockfish.part" "$folder/stockfish"
