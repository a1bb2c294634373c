#!/usr/bin/env bash
# Fuzzes each parser for some seconds, as many at once as there are cores. The inputs found so far stay in FOLDER, and
# so does any that fails.
#
#     run.sh FUZZER FOLDER SECONDS [PARSER...]
set -euo pipefail
fuzzer=$(realpath "$1") folder=$2 seconds=$3
shift 3
parsers=(pgn fen san csv positions host engine tags question sites model policy shard)
(($# > 0)) || set -- "${parsers[@]}"
source_folder=$(realpath "$(dirname "$0")/../..")
mkdir -p "$folder"
cd "$folder"
mkdir -p "${parsers[@]}"

fen='r3k2r/1P1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPpP/R3K2R w KQkq c6 0 9'
cp "$source_folder"/{docs/opera-game.pgn,tests/browser/games.pgn} pgn
cp "$source_folder"/tests/browser/games.pgn positions
echo '1. e4 {[%eval 0.3] x [%bs e3f9 w1c9e04 v77b012]} e5!? (1... c5 ; y'$'\n'') 2. Sf3 -- 3. ♗c4 ½-½' >pgn/typed
printf '{a [%%bs w1c9e04 p0:x7--Qa]} 1. e4N {[%%eval 25,16] [%%emt 0:00:05] [%%cal Ge2e4] [%%bs d71c0]} e5 2. nf3 Кc6 3. bb5 Ke5 1-0' >pgn/club
gzip <pgn/typed >pgn/packed
echo "$fen" >fen/usual
echo '1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb -' >fen/chess960
echo 'dxc6e.p. 0-0 bxa8(Q) g2-h1=N+ -- ♘xd7 O-O-O' >san/moves
printf 'title\nmoves;rating;best;line;score;second_score;clock;time_control\ne2e4;"1500";e7e5;e7e5 g1f3;9997;-3,5;12;60+1\n' >csv/labels
printf 'id,%s,e1g1 e8g8 b7a8q f8a8,1500,80,9,9,fork,url\n' "$fen" >positions/puzzles
printf '%s bm O-O; id "a"; pv Nxf7 Qxf7;\n' "$fen" >positions/epd
printf 'fen %s moves e1g1\nwtime 9 depth 0 ponder infinite searchmoves e8g8\nstartpos moves e2e4\nsetoption name A b value c\n' "$fen" >host/lines
printf 'option name Hash type spin default 1 min 1 max 9\ninfo depth 1 multipv 1 score cp 3 nodes 9 pv e2e4 e7e5\ninfo depth 1 multipv 2 score mate -3 upperbound pv d2d4\n' >engine/lines
for value in '21 June 2025 9:05 PDT' 05/06/2024 '2024.05.??' "90'+30\"" '40 moves in 2 hours' 'G/60 d5' '900 (FIDE)'; do
  echo -n "$value" >"tags/$(cksum <<<"$value")"
done
printf '%s\n9. O-O 9...e8g8?!\nbxa8=Q' "$fen" >question/tried
echo -n 'https://lichess.org/study/abcdefgh/ijklmnop' >sites/link
echo '{"status":"closed","archives":["https://api.chess.com/pub/player/a/games/2024/05"]}' >sites/months
printf %s '{"games":[{"url":"u","rules":"chess","end_time":9,"pgn":"[UTCDate \"2024.05.01\"]\n\n1. e4 *"}]}' >sites/month
printf '[Site "https://lichess.org/abcdefgh"]\n[UTCDate "2024.05.01"]\n[UTCTime "10:00:00"]\n\n1. e4 1-0\n\n\n%.0s' 1 2 >sites/stream
printf 'blindspot-shard 1 1 2 7\n0 1 %s heading\n3 1 %s -\nend 0\n' 12638187200555641996{,} >shard/index # the hash of "a"
printf '\0\0\x30\x01\0\0\x40\x7f' >policy/edits

# The smallest model of each kind and each classifier, with one input. They are written as escapes for printf.
count() { printf '\\x%02x\\x%02x\\0\\0\\0\\0\\0\\0' $(($1 % 256)) $(($1 / 256)); }
text() { echo "$(count ${#1})$1"; }
zeros() { count "$1" && printf '\\0\\0\\0\\0%.0s' $(seq "$1"); }
model() { printf 'Blindspot model\n\x01\0\0\0%b' "$(text "$1")$2" >"model/$1${3:-}"; }
once='\x01\0\0\0' one=$(count 1) number='\0\0\x80\x3f' real='\0\0\0\0\0\0\xf0\x3f' choice='\x09\x01\x01'
name=$once$(text before1.check) scale=$one$number$one$number tree="$one\0\0\0\0$one\xff\xff\0\0\0\0\0\0$number"
network="\x01$real$real$name$once$scale$(zeros 385)"
trees="\x02$real$real$name$once\xff\xff$number$tree"
forest="\x03$real$real$name$once$tree$one$real"
bayes="\x04$real$real$name$once$real$(count 2)$real$real$(count 2)$real$real"
svm="\x05$real$real$name$once$scale$real$real$real$scale"
regressor="$name$scale$real$real$one\x40\0\0\0$once$(zeros 258)"
for classifier in "$network" "$trees" "$forest" "$bayes" "$svm"; do
  model difficulty "$choice$once$(text difficult)$real$classifier" "-${classifier:2:2}"
done
model miss "$choice$trees$bayes"
model mistakes "$trees$trees$forest"
model outcome "$trees$trees$bayes$svm"
model themes "$choice$once$(text crushing)$real$trees"
model rating "$regressor$regressor$real$real"
model result "\x02$choice\0$once\0\0\0\0$name$real\0$real\x01\xff\xff$number$tree"

fuzz_one() {
  local status=0
  BLINDSPOT_FUZZ=$3 "$1" "$3" -max_total_time="$2" -max_len=4096 -timeout=10 -artifact_prefix="$3-" 2>"$3.log" || status=1
  echo "$3: $(tail -n 1 "$3.log")"
  return $status
}
export -f fuzz_one
printf '%s\n' "$@" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'fuzz_one "$@"' _ "$fuzzer" "$seconds"
