#!/usr/bin/env bash
# Packs build/blindspot for Debian and Ubuntu. DEBEMAIL is the maintainer's address.
set -euo pipefail
umask 022
cd "$(dirname "$0")/../.."
here=$PWD/configs/package
version=$(build/blindspot --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
maintainer="The Blindspot authors <${DEBEMAIL:-blindspot@example.org}>"
folder=$PWD/build/deb
stage=$folder/debian/blindspot
docs=$stage/usr/share/doc/blindspot

rm -rf "$folder"
DESTDIR=$stage cmake --install build --prefix /usr --component Unspecified --strip >/dev/null
gzip -9n "$stage/usr/share/man/man1/blindspot.1"

# These change their names from one release of Debian or Ubuntu to the next, so the package has its own copies.
mkdir -p "$stage/usr/lib/blindspot" "$stage/DEBIAN"
copied=()
while read -r library package; do
  install -m 644 "$library" "$stage/usr/lib/blindspot/"
  copied+=("$package")
done < <("$here/linked_libraries.sh" build/blindspot |
  grep -E ' lib(boost|cpp-httplib|dmlc|fmt|svm|tomlplusplus|utf8proc|xgboost)[^ ]*$')
for file in "$stage/usr/bin/blindspot" "$stage"/usr/lib/blindspot/libxgboost*; do
  # shellcheck disable=SC2016  # the variable is the loader's
  patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "${file%/*}" "$stage/usr/lib/blindspot")" "$file"
done

"$here/licences.sh" "$folder/licences" "${copied[@]}"
{
  cat LICENSE
  printf '\nBlindspot includes parts of Boost, under the Boost Software License 1.0, and the works below.\n'
  for notice in "$folder"/licences/*.txt; do
    # Boost's licence asks for no notice in a program, and Debian's list of its authors has megabytes.
    [[ $notice != */libboost* ]] || continue
    printf '\n======== %s\n\n' "$(basename "$notice" .txt)"
    cat "$notice"
  done
} >"$docs/copyright"
rm "$docs/LICENSE"
gzip -9n >"$docs/changelog.gz" <<END
blindspot ($version) stable; urgency=medium

  * What has changed, and how to upgrade, is in docs/changelog.md.

 -- $maintainer  $(date --rfc-email --reference docs/changelog.md)
END

cd "$folder"
printf 'Source: blindspot\n\nPackage: blindspot\nArchitecture: any\n' >debian/control
needs=$(dpkg-shlibdeps -O --warnings=0 "$stage/usr/bin/blindspot" "$stage"/usr/lib/blindspot/*)
cat >"$stage/DEBIAN/control" <<END
Package: blindspot
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du --summarize --apparent-size --block-size 1K "$stage/usr" | cut -f 1)
Depends: ${needs#shlibs:Depends=}, stockfish
Recommends: xdg-utils, ca-certificates, libnotify-bin
Section: education
Priority: optional
Description: chess analysis that says whether a person would find the move
 Reviews your games in an app in your browser, says why moves fail and what to
 train, rates and mines puzzles, and runs in chess GUIs as a UCI engine.
END
chmod -R u=rwX,go=rX "$stage"
(cd "$stage" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group -Zxz -z1 --build "$stage" .. >/dev/null
echo "Made build/blindspot_${version}_$architecture.deb"
