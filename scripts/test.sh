#!/usr/bin/env bash
# All the tests that gate a change. `./r600x test` runs this once the build is current.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
PATH=$PWD/build/src/tools:/usr/bin:$PATH
parts=(lint unit shaders hunt piglit programs shader-db)
baseline_chips=(rv770 turks cayman)
results=build/test-results
passed=0 failed=0 failed_steps=()

usage() {
   cat <<END
Usage: r600x test [PART...]
Run the tests that gate a change. The parts are: ${parts[*]}.

      --update-baseline    Accept today's shader-db statistics, and run nothing else
END
}

# step NAME COMMAND...: counts as the "N passed, N failed" that the command ends with, else as one test.
step() {
   local name=$1 log=$results/${1// /-}.log start=$SECONDS status good bad
   "${@:2}" >"$log" 2>&1
   status=$?
   read -r good bad < <(sed -n '$s/^\([0-9]*\) passed, \([0-9]*\) failed$/\1 \2/p' "$log")
   good=${good:-$((!status))} bad=${bad:-0}
   # A step that ran nothing has failed too.
   ((bad || (good && !status))) || bad=1

   passed=$((passed + good)) failed=$((failed + bad))
   if ((bad)); then
      failed_steps+=("$name")
      tail -n 80 "$log" | sed 's/^/   /'
   fi
   printf '%-4s %-36s %5d tests %4d s\n' "$( ((bad)) && echo FAIL || echo ok)" "$name" \
      $((good + bad)) $((SECONDS - start))
}

unit_tests() {
   scripts/build.sh meson-test-prereq || return
   meson test -C build --no-rebuild --print-errorlogs --timeout-multiplier 3
   local status=$? log=build/meson-logs/testlog.json
   echo "$(grep -c '"result": "OK"' $log) passed, $(grep -cvE '"result": "(OK|SKIP)"' $log) failed"
   return $status
}

# Every submission to the simulator also passes through the kernel's checkers.
checked_piglit() {
   local checker=tests/kernel_checker/libkernel_checker.so
   scripts/build.sh $checker && R600X_SIM_CHECKER=$PWD/build/$checker r600x piglit "$@"
}

# piglit_step NAME ARGUMENT...
piglit_step() {
   step "$1" checked_piglit -o "$results/${1// /-}" "${@:2}"
}

# hunt_step CHIP GLSL_VERSION FIRST_SEED COUNT
hunt_step() {
   local folder=$results/generated-$3
   rm -rf "$folder"
   scripts/build.sh tests/hunt/hunt 2>/dev/null && build/tests/hunt/hunt write "${@:2}" "$folder"
   piglit_step "hunt on $1${R600X_DEBUG:+ with $R600X_DEBUG}" "$folder" --gpu "$1"
}

check_statistics() {
   r600x shader-db run --gpu "$1" -o "$results/$1.txt" &&
      r600x shader-db report --check "shader-db/baseline/$1.txt" "$results/$1.txt" && return
   echo "If this is intended: ./r600x test --update-baseline"
   return 1
}

run_part() {
   local chip
   case $1 in
   lint) step lint scripts/lint.sh ;;
   unit) step 'unit and command tests' unit_tests ;;
   shaders)
      for chip in rv610 rv670 rv770 cedar turks cypress cayman tahiti; do
         piglit_step "shaders on $chip" tests/shaders --gpu $chip
      done
      R600X_DEBUG=spill piglit_step 'shaders with forced spilling' tests/shaders --gpu turks
      ;;
   hunt)
      hunt_step rv670 330 0 100
      hunt_step rv770 330 1000 100
      hunt_step turks 430 2000 150
      hunt_step cayman 430 3000 150
      hunt_step tahiti 430 5000 80
      R600X_DEBUG=spill hunt_step turks 430 4000 80
      ;;
   programs) step 'real programs on turks' scripts/compare-programs.sh turks neverball validate ;;
   piglit)
      piglit_step 'piglit shaders on turks' quick_shader --gpu turks --sample 800
      piglit_step 'piglit GL on turks' quick_gl --gpu turks --sample 80
      piglit_step 'piglit GL on tahiti' quick_gl --gpu tahiti --sample 40
      for chip in rv670 rv770 cayman tahiti oland; do
         piglit_step "piglit shaders on $chip" quick_shader --gpu $chip --sample 300 --seed 2
      done
      R600X_DEBUG=spill piglit_step 'piglit with forced spilling' quick_shader --gpu turks --sample 200 --seed 3
      piglit_step 'piglit on the stock driver' quick_shader --gpu turks --driver stock --sample 200
      piglit_step 'piglit on softpipe-tgsi' quick_shader --driver softpipe-tgsi --sample 400 --compare softpipe
      ;;
   shader-db)
      for chip in "${baseline_chips[@]}"; do
         step "statistics on $chip" check_statistics "$chip"
      done
      ;;
   esac
}

case ${1-} in
-h | --help) usage && exit ;;
--update-baseline)
   for chip in "${baseline_chips[@]}"; do
      r600x shader-db run --gpu "$chip" -o "shader-db/baseline/$chip.txt" || exit
   done
   exit
   ;;
esac
for part; do
   [[ " ${parts[*]} " == *" $part "* ]] || {
      echo "r600x: unknown part '$part'; choose from ${parts[*]}" >&2
      exit 2
   }
done
[ $# -gt 0 ] || set -- "${parts[@]}"

mkdir -p $results
for part; do
   run_part "$part"
done
((!failed)) || printf 'Failed: %s\n' "${failed_steps[@]}"
echo "$passed passed, $failed failed"
((!failed))
