#!/usr/bin/env bash
# Records a few seconds of a Neverball replay, and times those same frames on the simulator and on
# softpipe. The arguments are a chip and the seconds to record.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
chip=${1-turks}
seconds=${2-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$root/scripts/setup.sh" bench
"$root/r600x" run --gpu "$chip" -- true

# The game does not end by itself. A new home gives it the default settings.
"$root/r600x" run --gpu "$chip" -- env HOME="$scratch" SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null \
   timeout "$seconds" apitrace trace -a egl -o "$scratch/trace" \
   /usr/games/neverball --replay /usr/share/games/neverball/gui/demo1.nbr >"$scratch/log" 2>&1 ||
   [ $? = 124 ] || {
   cat "$scratch/log" >&2
   exit 1
}

# measure NAME OPTION...
measure() {
   local TIMEFORMAT='cpu %U %S'
   { time "$root/r600x" run "${@:2}" -- eglretrace --headless -b "$scratch/trace"; } 2>&1 |
      awk -v name="$1" '
         $1 == "Rendered" { frames = $2 }
         $1 == "cpu" && !frames { print name ": the replay failed"; exit 1 }
         $1 == "cpu" { printf "%-16s %4d frames %6.1f per CPU second\n", name, frames, frames / ($2 + $3) }'
}

measure "r600x on $chip" --gpu "$chip"
measure "stock on $chip" --gpu "$chip" --driver stock
measure softpipe --driver softpipe
