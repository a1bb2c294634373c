#!/usr/bin/env bash
# Unpacks the upstream source of each Debian package as FOLDER/PACKAGE, unless that is there already.
#
#     debian_source.sh SUITE FOLDER PACKAGE...
#
# The source comes from the mirror that apt already uses, and is checked against Debian's signed index. It needs no root,
# and leaves apt's own lists alone.
set -euo pipefail
suite=$1
folder=$(realpath -m "$2")
shift 2
keyring=/usr/share/keyrings/debian-archive-keyring.gpg

fail() {
  echo "$1" >&2
  exit 1
}

missing=()
for package in "$@"; do [[ -d $folder/$package ]] || missing+=("$package"); done
((${#missing[@]} > 0)) || exit 0

# shellcheck disable=SC2016  # the field is apt's
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') ||
  fail "apt knows no Debian mirror"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache/archives/partial "$folder"
echo "deb-src [signed-by=$keyring] $mirror $suite main" >sources.list
private=(-o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$work/lists"
  -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
apt-get "${private[@]}" -qq --error-on=any update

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
