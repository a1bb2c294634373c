#!/usr/bin/env bash
# Prints each shared library that a program needs, directly or not, and its Debian package: linked_libraries.sh PROGRAM
set -euo pipefail
ldd "$1" | awk '$2 == "=>" { print $3 }' | while read -r library; do
  file=$(realpath "$library")
  # dpkg knows some under /lib, which is a link to /usr/lib.
  owner=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}")
  echo "$library ${owner%%:*}"
done
