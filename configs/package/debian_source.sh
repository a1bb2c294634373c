#!/usr/bin/env bash
# Unpacks the upstream source of each Debian package as FOLDER/PACKAGE, unless that is there already.
#
#     debian_source.sh SUITE FOLDER PACKAGE...
set -euo pipefail
suite=$1
folder=$(realpath -m "$2")
shift 2
# shellcheck source=configs/package/private_apt.sh
source "$(dirname "$0")/private_apt.sh"

missing=()
for package in "$@"; do [[ -d $folder/$package ]] || missing+=("$package"); done
((${#missing[@]} > 0)) || exit 0

mirror=$(debian_archives | grep -m 1 -o '.*/debian/') || fail "apt knows no Debian mirror"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p "$folder"
start_private_apt "$work" <<<"deb-src $mirror $suite"

for package in "${missing[@]}"; do
  read -r checksum tarball < <(apt-cache "${private[@]}" showsrc --only-source "$package" |
    awk 'length($1) == 64 && $3 ~ /\.orig\.tar\.[a-z0-9]+$/ && $3 !~ /asc$/ { last = $1 " " $3 } END { if (last) print last }') ||
    fail "$suite has no source of $package"
  # A mirror may lack the package's other files, which are not needed.
  apt-get "${private[@]}" -qq source --only-source --download-only "$package" || true
  sha256sum --check --quiet <<<"$checksum  $tarball" || fail "$tarball is missing, or is not the one in the signed index"
  mkdir "$package"
  tar --extract --file "$tarball" --directory "$package" --strip-components 1
  mv "$package" "$folder/"
done
