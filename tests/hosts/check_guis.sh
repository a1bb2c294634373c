#!/usr/bin/env bash
# Has real Scid and real XBoard analyse the worked example, photographs them, and reads the miss chance off the pictures.
#
#     check_guis.sh BLINDSPOT OUTPUT_FOLDER
set -euo pipefail

if [[ -z ${BLINDSPOT_HAS_DISPLAY:-} ]]; then
  # With no network where that is allowed, and a screen that only we see.
  isolate=()
  if unshare -n true 2>/dev/null; then isolate=(unshare -n); fi
  BLINDSPOT_HAS_DISPLAY=1 exec "${isolate[@]}" xvfb-run -a -s '-screen 0 1280x720x24' "$0" "$@"
fi

engine=$(realpath "$1")
mkdir -p "$2"
pictures=$(realpath "$2")
scratch=$(mktemp -d)
export HOME=$scratch PATH=$PATH:/usr/games
unset XDG_CONFIG_HOME
gui=
close_gui() {
  if [[ -n $gui ]]; then
    kill "$gui" 2>/dev/null || true
    wait "$gui" 2>/dev/null || true
  fi
  gui=
}
trap 'close_gui; rm -rf "$scratch"' EXIT
cd "$scratch"
printf '[Event "Worked example"]\n[Result "*"]\n\n1. d4 d5 2. e3 Bf5 3. f3 e6 4. c3 Nc6 5. b3 Qf6 6. Bd3 *\n' >game.pgn

# Photographs the screen until the pattern can be read in it.
photograph() {
  local name=$1 pattern=$2
  for _ in {1..6}; do
    sleep 2
    import -window root "$pictures/$name.png"
    convert "$pictures/$name.png" -colorspace Gray -resize 250% large.png
    if OMP_THREAD_LIMIT=1 tesseract large.png - 2>/dev/null | grep -E "$pattern" >seen.txt; then
      echo "$name shows: $(head -n 1 seen.txt)"
      close_gui
      return
    fi
  done
  echo "$name does not show the miss chance; see $pictures/$name.png" >&2
  exit 1
}

mkdir -p .scid4.7/config
cat >.scid4.7/config/engines.dat <<EOF
engine { Name Blindspot Cmd {$engine} Args {} Dir . UCI 1 UCIoptions {{MultiPV 2} {ScidComments true}} URL {white 0 word false normal {}} }
EOF
cat >.scid4.7/config/options.dat <<'EOF'
set startup(tip) 0
after 2500 {wm geometry . 1280x720+0+0; ::move::End; ::enginewin::start 1 Blindspot}
EOF
scid game.pgn >scid.log 2>&1 &
gui=$!
sleep 3
photograph scid 'only move, [0-9]+% miss'

xboard -fcp "$engine" -fUCI -soundProgram "" -saveSettingsOnExit false -engineOutputUp true -size small \
  -autoDisplayTags false -autoDisplayComment false -lgf game.pgn -timeDelay -1 -mode Analysis >xboard.log 2>&1 &
gui=$!
sleep 4
# There is no window manager to place the windows.
xdotool search --name 'Engine output' windowmove 0 420 windowsize 1280 300
xdotool mousemove 150 250 key alt+End
photograph xboard 'only move, [0-9]+% of players'
