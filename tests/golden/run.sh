#!/usr/bin/env bash
# Writes the outputs that the golden test compares with tests/golden/expected. After a change that is meant, run
#
#     PATH=$PWD/build:$PATH tests/golden/run.sh tests/golden/expected
#
# and read the difference. They are those of Debian 12's Stockfish 15.1, less what depends on timing.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
mkdir -p "$1"
cd "$1"
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME XDG_CONFIG_HOME=$XDG_CACHE_HOME
trap 'rm -r "$XDG_CACHE_HOME"' EXIT
stockfish=/usr/games/stockfish
engine=(--engine "$stockfish" --depth 11)

blindspot annotate "$here/games.pgn" "${engine[@]}" --summary --report "$XDG_CACHE_HOME/report.html" \
  >annotated.pgn 2>"$XDG_CACHE_HOME/messages"
grep -v '^blindspot:' "$XDG_CACHE_HOME/messages" >summary.txt
node "$here/shown_report.mjs" "$XDG_CACHE_HOME/report.html" >report.json
# From the cache by now, so that every count of nodes is 0.
blindspot annotate "$here/games.pgn" "${engine[@]}" --format jsonl >annotated.jsonl
blindspot profile "$here/games.pgn" "${engine[@]}" --pool --format json >profile.json
blindspot label "$here/games.pgn" "${engine[@]}" >labels.csv
blindspot predict labels.csv "${engine[@]}" >predicted.csv
blindspot puzzles rate "$here/puzzles.csv" "${engine[@]}" >rated.csv

# Of the sentences, only the one before `bestmove` is sure to come.
coproc uci { blindspot; }
echo "setoption name EnginePath value $stockfish" >&"${uci[1]}"
while read -r command; do
  echo "> $command"
  echo "$command" >&"${uci[1]}"
  case $command in
    uci) last=uciok ;;
    isready) last=readyok ;;
    go*) last=bestmove ;;
    *) continue ;;
  esac
  while read -r line <&"${uci[0]}"; do
    case $line in
      "info string"*) sentence=$line ;;
      bestmove*) printf '%s\n' "$sentence" "$line" ;;
      "id name"*) ;;
      *) echo "$line" ;;
    esac
    [[ $line != "$last"* ]] || break
  done
done <"$here/dialogue.uci" >"$XDG_CACHE_HOME/dialogue"
echo quit >&"${uci[1]}"
sed -E 's/ (nps|time|hashfull) [0-9]+//g' "$XDG_CACHE_HOME/dialogue" >dialogue.txt
