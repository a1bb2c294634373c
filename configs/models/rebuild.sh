#!/usr/bin/env bash
# Rebuilds every shipped model from the training games and puzzles. Interrupted, it goes on where it was: the
# steps' results stay in build/rebuild. Delete that folder to start afresh.
#
#     configs/models/rebuild.sh DATA [--keep MODEL]... [--keep-first-guess]
#
# DATA holds games/train-1.pgn.zst to train-4.pgn.zst and train-strong.pgn.zst, the histories in players/
# that are named below, and puzzles/train-natural.csv.zst, train-themed-1.csv.zst and train-themed-2.csv.zst.
#
# A model that is kept stays as it is in configs/models; --keep-first-guess keeps the part of the puzzle rating that
# reads only `policy`. BLINDSPOT names a program to use, in place of building one.
set -euo pipefail
games=$(realpath "$1")/games
puzzles=$(realpath "$1")/puzzles
# The other people's histories are for measuring.
histories=("$(realpath "$1")"/players/{chess-com,chesscom-{0564,0709,0869,1006,1930},lichess-{1563,1994}}.pgn.zst)
cd "$(dirname "$0")/../.."
blindspot=${BLINDSPOT:-build/blindspot}
work=build/rebuild
mkdir -p $work
first_guess=()
shift
while (($# > 0)); do
  case $1 in
    --keep) cp "configs/models/$2.model" $work && shift ;;
    --keep-first-guess) first_guess=(--from configs/models/rating.model) ;;
    *) echo "rebuild.sh: unknown argument $1" >&2 && exit 2 ;;
  esac
  shift
done

build() { [[ -n ${BLINDSPOT:-} ]] || ./bootstrap build; }

# Runs a command unless its result is there already.
step() {
  local result=$work/$1
  shift
  [[ -f $result ]] && return
  echo "$result"
  "$blindspot" "$@" -o "$result"
}

games_after() { zstd -dc "$2" | awk -v skipped="$1" '/^\[Event /{games++} games > skipped'; }
newest_games() { for history in "${histories[@]}"; do "$blindspot" convert "$history" --last "$1"; done; }

build

# No stage of the policy learns from the first 6000 games of train-1, or the first 800 of train-strong. The other models
# learn mostly from those and from the histories, so that they meet the policy as it is on new games.
unseen=$games/train-1.pgn.zst
newest_games 400 >$work/recent.pgn
step unseen.pgn convert "$unseen" --first 6000
step strong-first.pgn convert "$games"/train-strong.pgn.zst --first 1600
step labels.csv label $work/unseen.pgn --quick --depth 10
step strong-labels.csv label $work/strong-first.pgn --quick --depth 10
step recent-labels.csv label $work/recent.pgn --quick --depth 10

step policy.model train policy "$games"/train-{1,2,3,4}.pgn.zst --hold-out 6000 --epochs 2 --jobs 2
step validation.pgn convert "$unseen" --first 500
games_after 800 "$games"/train-strong.pgn.zst >$work/rest-strong.pgn
games_after 6000 "$unseen" >$work/rest-1.pgn
games_after 800 "$games"/train-3.pgn.zst >$work/rest-3.pgn
# The puzzle rating learns from the head of this file how far to trust the look-ahead, which must not know those.
zstd -dc "$puzzles"/train-themed-1.csv.zst | sed 2,70001d >$work/rest-themed.csv
step lookahead.model train lookahead $work/{validation,rest-strong,rest-1,rest-3}.pgn "$games"/train-2.pgn.zst \
  --hold-out 500 --puzzles $work/rest-themed.csv --puzzles "$puzzles"/train-themed-2.csv.zst \
  --model $work/policy.model --jobs 2

policy=(--model "$work/policy.model" --model "$work/lookahead.model")
step strength.model train strength "$unseen" --first 4000 "${policy[@]}"
step miss.model train miss $work/{,strong-,recent-}labels.csv "${policy[@]}"
step thesis.model train miss $work/{,strong-,recent-}labels.csv --classifier network "${policy[@]}"
{ newest_games 100 && "$blindspot" convert $work/strong-first.pgn --first 500; } >$work/newest.pgn
step mistakes.model train mistakes $work/{newest,unseen}.pgn --evaluated-after 2100 --every 2 "${policy[@]}"
step whole.pgn convert "${histories[@]}" "$games"/train-strong.pgn.zst $work/unseen.pgn
step plain.model train plain $work/whole.pgn "$games"/train-{2,3,4}.pgn.zst \
  --openings-after "$(grep -c '^\[Event ' $work/whole.pgn)" "${policy[@]}"
step thinking.model train thinking $work/{recent,strong-first}.pgn "$unseen" --every 4 "${policy[@]}"
step outcome.model train outcome "$unseen" --first 4000 "${policy[@]}"
step themes.model train themes "$puzzles"/train-natural.csv.zst --model $work/policy.model
step rating.model train rating "$puzzles"/train-natural.csv.zst --selected "$puzzles"/train-themed-1.csv.zst \
  --selected "$puzzles"/train-themed-2.csv.zst "${policy[@]}" "${first_guess[@]}"
# The peers' reviews are made with the built-in models, so those must be in place.
cp $work/*.model configs/models
build
newest_games 1000 >$work/flags.pgn
step peers.model train peers "$games"/train-3.pgn.zst --recent $work/flags.pgn
zstd -dc "$puzzles"/train-{natural,themed-1}.csv.zst | python3 configs/puzzles/choose.py >configs/puzzles/practice.csv

cp $work/*.model configs/models
build
