#!/usr/bin/env bash
# Rebuilds every shipped model from the Lichess training games and puzzles. Interrupted, it goes on where it was.
#
#     configs/models/rebuild.sh DATA [--keep-policy]
#
# DATA holds games/train-1.pgn.zst to train-4.pgn.zst, and puzzles/train-natural.csv.zst, train-themed-1.csv.zst and
# train-themed-2.csv.zst.
set -euo pipefail
games=$(realpath "$1")/games
puzzles=$(realpath "$1")/puzzles
cd "$(dirname "$0")/../.."
./bootstrap build
blindspot=build/blindspot
models=configs/models

# The policy never learns from the first 6000 games. The other models learn from those alone, so that they meet the
# policy as it is on new games.
if [[ ${2:-} != --keep-policy ]]; then
  $blindspot train policy "$games"/train-{1,2,3,4}.pgn.zst --hold-out 6000 --epochs 2 --jobs 2 -o $models/policy.model
fi
unseen=$games/train-1.pgn.zst
on_policy=(--model "$models/policy.model" --by-group)

$blindspot label "$unseen" --first 1340 --screen -o build/labels.csv
$blindspot train miss build/labels.csv "${on_policy[@]}" -o $models/miss.model
$blindspot train miss build/labels.csv --classifier network -o $models/thesis.model
$blindspot train mistakes "$unseen" --first 3300 --evaluated-after 1300 "${on_policy[@]}" -o $models/mistakes.model
$blindspot train outcome "$unseen" --first 5000 "${on_policy[@]}" -o $models/outcome.model
$blindspot train peers "$games"/train-3.pgn.zst -o $models/peers.model
zstd -dc "$puzzles"/train-natural.csv.zst | python3 configs/puzzles/choose.py >configs/puzzles/practice.csv
./bootstrap build
# The puzzle models always read the built-in policy, which is the new one by now.
$blindspot train themes "$puzzles"/train-natural.csv.zst -o $models/themes.model
$blindspot train rating "$puzzles"/train-natural.csv.zst --selected "$puzzles"/train-themed-1.csv.zst \
  --selected "$puzzles"/train-themed-2.csv.zst -o $models/rating.model
./bootstrap build
