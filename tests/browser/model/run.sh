#!/usr/bin/env bash
# Runs the tests of the page's models, which need no browser. Node.js reads no TypeScript, so they are bundled first.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
esbuild "$(dirname "$0")"/*.test.mjs --bundle --platform=node --format=esm --log-level=warning \
  --out-extension:.js=.mjs --outdir="$folder"
node --test "$folder"/*.mjs
