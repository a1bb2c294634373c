#!/usr/bin/env bash
# Packs build/blindspot with Stockfish and every library but the C library, for other Linux systems. A second archive
# holds the source of those libraries whose licences require it to be offered with them.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=$PWD/configs/package
# shellcheck source=configs/package/private_apt.sh
source "$here/private_apt.sh"
name=blindspot-$(build/blindspot --version | cut -d ' ' -f 2)-linux-x64
folder=$PWD/build/portable
stage=$folder/blindspot

"$here/engines.sh" linux "$folder/engine" build/sources
rm -rf "$stage" "$folder/packages" "$folder/$name-sources"
mkdir -p "$stage/lib" "$folder/packages" "$folder/$name-sources"
strip -o "$stage/blindspot" build/blindspot
# The older kind of search path holds for the libraries' own libraries too.
# shellcheck disable=SC2016  # the variable is the loader's
patchelf --force-rpath --set-rpath '$ORIGIN/lib' "$stage/blindspot"

# The libraries come from the newest packages, not the installed ones: those have the security updates, and Debian keeps
# the source of no others.
"$here/linked_libraries.sh" build/blindspot | grep -v ' libc6$' >"$folder/libraries"
mapfile -t packages < <(cut -d ' ' -f 2 "$folder/libraries" | sort -u)
start_private_apt "$folder/apt" < <(debian_archives | sed 's/.*/deb &\ndeb-src &/')
(cd "$folder/packages" && apt-get "${private[@]}" -qq download "${packages[@]}")
for package in "$folder"/packages/*.deb; do
  dpkg-deb --extract "$package" "$folder/packages/root"
  # shellcheck disable=SC2016  # the fields are dpkg's
  dpkg-deb --show --showformat '${source:Package}=${source:Version}\n' "$package"
done | sort -u >"$folder/versions"
while read -r library _; do
  cp -L "$(find "$folder/packages/root" -name "${library##*/}")" "$stage/lib/"
done <"$folder/libraries"
# The licences of these ask only for a notice. Any other library's source is passed on.
permissive='boost.*|brotli|cpp-httplib|curl|cyrus-sasl2|dmlc-core|e2fsprogs|fmtlib|krb5|libffi|libpsl|libssh2|libsvm|libzstd'
permissive+='|nghttp2|openldap|openssl|p11-kit|sqlite3|tomlplusplus|utf8proc|xgboost|zlib'
grep -vE "^($permissive)=" "$folder/versions" >"$folder/copyleft"
(cd "$folder/$name-sources" && xargs apt-get "${private[@]}" -qq source --only-source --download-only <"$folder/copyleft" >/dev/null)

cp -rl "$folder/engine" "$stage/"
cp -r README.md LICENSE docs "$stage/"
cp "$here/linux-readme.txt" "$stage/Start here.txt"
"$here/licences.sh" "$stage/licences" "${packages[@]}"
{
  echo "The libraries in lib are unchanged from these Debian packages, and you may replace them:"
  cat "$folder/versions"
  echo
  echo "These are under the LGPL or the GPL. Their complete source is in $name-sources.tar,"
  echo "which is offered wherever this archive is. 'dpkg-source -x NAME.dsc' unpacks one."
  cat "$folder/copyleft"
} >"$stage/licences/sources.txt"

tar --create --gzip --file "build/$name.tar.gz" --owner 0 --group 0 --directory "$folder" blindspot
tar --create --file "build/$name-sources.tar" --owner 0 --group 0 --directory "$folder" "$name-sources"
echo "Made build/$name.tar.gz and build/$name-sources.tar"
