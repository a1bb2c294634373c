#!/usr/bin/env bash
# Checks a Debian package with lintian, and does a user's first jobs with it, unpacked: check_deb.sh FILE
set -euo pipefail
here=$(dirname "$(realpath "$0")")
root=$(mktemp -d)
trap 'rm -r "$root"' EXIT

lintian --allow-root --fail-on error "$1"
dpkg-deb --extract "$1" "$root"
for work in libcli11-dev nlohmann-json3-dev cm-chessboard preact chess.js classic-pieces; do grep -qx "======== $work" "$root/usr/share/doc/blindspot/copyright"; done
grep -qx 'Exec="/usr/bin/blindspot" serve' "$root/usr/share/applications/blindspot.desktop"
ldd "$root/usr/bin/blindspot" | grep "libfmt.* => $root/" >/dev/null
env -i "HOME=$root" "PATH=$PATH" python3 -B "$here/try_download.py" "$root/usr/bin/blindspot" "$here/../../docs/opera-game.pgn"
