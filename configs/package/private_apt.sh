# shellcheck shell=bash
# To be sourced. An apt of our own, which needs no root and leaves the system's lists alone. It uses the mirrors that the
# system's apt uses, and checks what they send against Debian's signed index.

fail() {
  echo "$1" >&2
  exit 1
}

# Prints the address and the suite of each Debian archive that the system's apt knows.
# shellcheck disable=SC2016  # the fields are apt's
debian_archives() {
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' | grep -E '/debian(-security)?/ ' | sort -u
}

# Reads lines such as "deb-src ADDRESS SUITE", and gets their lists into FOLDER. `private` then holds the flags for apt.
start_private_apt() {
  mkdir -p "$1/lists/partial" "$1/cache/archives/partial"
  awk '{ print $1, "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]", $2, $3, "main" }' >"$1/sources.list"
  private=(-o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$1/lists"
    -o "Dir::Cache=$1/cache" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${private[@]}" -qq --error-on=any update
}
