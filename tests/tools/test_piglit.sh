#!/usr/bin/env bash
# SPDX-License-Identifier: MIT
# r600x piglit: selection on the real profiles, and the runner on a stand-in for piglit.
# shellcheck source=tests/tools/check.sh
. "$(dirname "$0")/check.sh"

list() {
   r600x piglit --gpu turks --list "$@"
}

expect 0 list quick_shader -t 'GLSL-1\.10@' -x built-in --sample 40
mv stdout sample
same <(grep -v built-in sample | grep -c 'glsl-1.10@') <(echo 40)
same sample <({
   list quick_shader -t 'glsl-1\.10@' -x built-in --sample 40 --shard 1/2
   list quick_shader -t 'glsl-1\.10@' -x built-in --sample 40 --shard 2/2
} | LC_ALL=C sort)
expect 1 cmp sample <(list quick_shader -t 'glsl-1\.10@' -x built-in --sample 40 --seed 2)
expect 0 list quick_gl
lacks stdout '^glx@'
rejects 'neither a file' list quickest
rejects 'no test matches' list sanity -t nothing-like-it
rejects 'bad regular expression' list sanity -t '('
rejects 'percentage' list sanity --sample some

mkdir -p piglit/bin t lists
cp "$root/tests/tools/fake_shader_runner.sh" piglit/bin/shader_runner
export PIGLIT_BUILD_DIR=$PWD/piglit
for name in a b-crash c d-hang e-wrong f-quit g-shy h-late i j-silent k-stock-only; do
   printf '[require]\nGLSL >= 1.10\n' >t/$name.shader_test
done
printf '[require]\nGL_EXT_unheard_of\n' >t/l-unmet.shader_test
piglit() {
   rm -f launches
   r600x piglit t --gpu turks -j1 --timeout 1 -o out --expectations lists "$@"
}
statuses() {
   awk 'NR > 1 { last[$4] = $1 } END { for (name in last) print name, last[name] }' out/results.txt |
      sort | cut -d ' ' -f 2 | xargs
}

expect 1 piglit
same <(statuses) <(echo pass crash pass timeout fail skip pass crash pass fail fail skip)
contains stdout '^4 passed, 6 failed$'
lacks launches unmet
expect 0 grep -r 'Probe color' out/logs
contains stdout e-wrong

expect 1 piglit --resume
expect 1 test -e launches
expect 1 piglit --retry -x hang
lacks launches '/[acgi][.-]'
contains launches e-wrong
rejects 'holds results of r600x-turks' piglit --resume --driver stock
same <(piglit --list --failed-in out | wc -l) <(echo 6)

expect 1 piglit -t '/[ace]\>|stock' --compare stock
contains stdout '^fail +t/k-stock-only.* \(stock-turks: pass\)'
contains stdout '^2 passed, 1 failed$'

printf '[A cause]\r\nfail t/e-wrong.shader_test\r\nomit *hang*\r\n' >lists/r600x.txt
printf '[Another]\ncrash t/b-crash.shader_test\n' >lists/r600x-turks.txt
expect 0 piglit -t '/[a-e]'
contains stdout '^1 known: A cause$'
expect 1 piglit -t '/[a-e]' --gpu cedar
echo 'fail t/a.shader_test' >>lists/r600x-turks.txt
expect 1 piglit -t '/a'
contains stdout '^pass .*listed as fail'
echo 'fail t/a.shader_test' >lists/all.txt
rejects 'all.txt:1: .*cause' piglit

expect 0 piglit -t '/[aci]\>' --expectations piglit
same <(wc -l <launches) <(echo 1)

# A process that has used much time is replaced, and no test is blamed.
for name in x-costly y-dawdling z; do
   cp t/a.shader_test t/$name.shader_test
done
expect 0 piglit -t '/[xyz]' --expectations piglit --timeout 30
contains stdout '^3 passed, 0 failed$'
same <(wc -l <launches) <(echo 2)
