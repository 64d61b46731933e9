#!/usr/bin/env bash
# Draws the same frames of real programs on r600x and on the stock driver, and compares the
# pictures and what the shaders executed. Pictures and logs stay in build/programs.
set -uo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
known=(demo neverball chromium-bsu mpv gstreamer glmark2 glmark2-es2 validate validate-es2)
out=$root/build/programs
passed=0 failed=0

usage() {
   echo "Usage: $0 CHIP[,CHIP...] [PROGRAM...]; the programs are: ${known[*]}" >&2
   exit 2
}

# replay STEP FRAMES OMITTED COMMAND...: what a program draws depends on the clock, so it runs once, on
# r600x, and both drivers replay its trace, less the calls that match OMITTED.
replay() {
   local ignored=()

   if [ ! -e trace ]; then
      r600x run --gpu "$chip" --display 320x240 --frame-limit "$2" -- apitrace trace -a egl -o trace "${@:4}" || return
      apitrace dump --multiline=no trace | awk -v omitted="$3" 'omitted && $0 ~ omitted { print $1 }' >omitted
   fi
   [ ! -s omitted ] || ignored=(--ignore-calls=@omitted)
   "${run[@]}" --frame-step "$1" -- eglretrace --headless -b "${ignored[@]}" trace
}

# draw DRIVER [FOLDER]: without a folder nothing is read back, which would add to the cost.
draw() {
   local target=(--gpu "$chip" --driver "$1") sink=(fakesink)
   local run=(r600x run "${target[@]}" ${2:+--frames "$2"})

   case $program in
   demo) r600x demo "${target[@]}" --size 480x270 -o "${2-.}/demo.png" ;;
   # On Evergreen the stock driver gives sprite coordinates to the first texture unit only.
   neverball) replay 15 60 GL_POINTS neverball --replay /usr/share/games/neverball/gui/demo1.nbr ;;
   # apitrace does not record the interleaved arrays of its text.
   chromium-bsu) replay 5 10 glDrawArrays chromium-bsu --window --noaudio --vidmode 0 ;;
   glmark2*) replay 1 0 '' "$program-drm" -b :nframes=1 ;;
   mpv)
      # eglretrace gives up at a context that the program failed to get.
      replay 1 4 'eglCreateContext.*[)] = NULL' mpv --no-config --ao=null --untimed --vo=gpu --gpu-context=drm \
         --drm-device=/dev/dri/card0 --profile=gpu-hq av://lavfi:testsrc2=size=160x120
      ;;
   gstreamer)
      [ $# = 1 ] || sink=(gldownload ! pngenc ! multifilesink "location=$2/%d.png")
      GST_GL_PLATFORM=egl GST_GL_WINDOW=egl-device "${run[@]}" -- gst-launch-1.0 \
         videotestsrc num-buffers=4 ! video/x-raw,format=I420 ! glupload ! glcolorconvert ! \
         glcolorbalance hue=0.2 ! gleffects_blur ! gleffects_twirl ! "${sink[@]}"
      ;;
   esac
}

compare_frames() {
   local driver file pairs=() cost=()

   for driver in stock r600x; do
      mkdir "$driver" && draw $driver "$driver" || return
      R600X_SIM_DEBUG=cost draw $driver 2>$driver.cost || return
      cost+=("$(sed -n 's/.*cost all total: .* lanes, \([0-9]*\) .*/\1/p' $driver.cost)")
   done
   diff <(ls stock) <(ls r600x) || return
   for file in stock/*.png; do
      pairs+=("$file" "r600x/${file#*/}")
   done
   compare_png "${pairs[@]}" | tee difference || return
   awk -v frames=$((${#pairs[@]} / 2)) -v stock="${cost[0]}" -v r600x="${cost[1]}" '/^at worst/ {
      printf "%2d frames, %s; cost %d / %d = %.3f\n", frames, $0, r600x, stock, r600x / stock }' difference >summary
}

# glmark2 sets up no surface on a monitor of exactly the 800x600 that it validates at.
compare_validation() {
   local driver

   for driver in stock r600x; do
      r600x run --gpu "$chip" --driver $driver --display 802x600 -- "glmark2${program#validate}-drm" \
         --validate >$driver.log && grep 'Validation: Success' $driver.log >$driver || return
   done
   echo "$(wc -l <r600x) scenes are valid, and $(wc -l <stock) on stock" >summary
   ! grep -vxFf r600x stock
}

[ $# -gt 0 ] || usage
IFS=, read -ra chips <<<"$1"
shift
[ $# -gt 0 ] || set -- "${known[@]}"
for program; do
   [[ " ${known[*]} " == *" $program "* ]] || usage
done

[[ " $* " != *\ @(chromium-bsu|mpv|gstreamer|*-es2)\ * ]] || "$root/scripts/setup.sh" programs || exit
"$root/scripts/setup.sh" bench && "$root/r600x" --version >/dev/null &&
   "$root/scripts/build.sh" tests/tools/compare_png 2>/dev/null || exit

export HOME=$out/home SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null MESA_SHADER_CACHE_DISABLE=true
PATH=$root/build/src/tools:$root/build/tests/tools:$PATH:/usr/games
mkdir -p "$HOME/.neverball"
printf 'width 320\nheight 240\nfullscreen 0\n' >"$HOME/.neverball/neverballrc"

for chip in "${chips[@]}"; do
   for program; do
      folder=$out/$chip/$program
      rm -rf "$folder"
      mkdir -p "$folder" && cd "$folder" || exit
      [[ $program == validate* ]] && compare=compare_validation || compare=compare_frames
      if $compare >log 2>&1; then
         passed=$((passed + 1))
         printf '%-8s %-13s %s\n' "$chip" "$program" "$(<summary)"
      else
         failed=$((failed + 1))
         printf '%-8s %-13s FAILED; see %s\n' "$chip" "$program" "$folder/log"
         tail -n 5 log | cut -c -200
      fi
   done
done
echo "$passed passed, $failed failed"
((!failed))
