# For a tag such as v0.3.0: makes the downloads, tries them on real Ubuntu and Windows, and publishes them.
# Started by hand, it stops short of publishing.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  make:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - name: Check that the tag is the program's version
        if: github.event_name == 'push'
        run: grep -F "project(blindspot VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./bootstrap downloads
        env:
          DEBEMAIL: ${{ vars.DEBEMAIL }}
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: build/downloads

  try:
    needs: make
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: ubuntu-24.04
            install: sudo apt-get update && sudo apt-get install -y ./blindspot_*.deb
            program: /usr/bin/blindspot
          - system: ubuntu-24.04
            install: tar -xf blindspot-*-linux-x64.tar.gz
            program: $PWD/blindspot/blindspot
          - system: windows-2022
            install: 7z x blindspot-*-windows-x64.zip
            program: $PWD/Blindspot/blindspot.exe
          - system: windows-2022
            install: powershell 'Start-Process -Wait (Get-Item *-setup.exe) /S'
            program: $LOCALAPPDATA/Programs/Blindspot/blindspot.exe
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - run: sha256sum --check SHA256SUMS
      - run: ${{ matrix.install }}
      - run: python tests/hosts/try_download.py "${{ matrix.program }}" docs/opera-game.pgn
        env:
          PYTHONUTF8: "1"
      - name: Ask the real sites, whose outage must not hold up a release
        run: '"${{ matrix.program }}" doctor --sites'
        continue-on-error: true

  publish:
    needs: try
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - run: |
          gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --title "Blindspot ${GITHUB_REF_NAME#v}" \
            --notes "[What has changed]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/changelog.md)"
        env:
          GH_TOKEN: ${{ github.token }}
