#!/usr/bin/env bash
# Takes the radeon driver's command-stream checkers from Debian's linux-source package and writes
# them, ready to compile against kernel_env.h, into the given folder.
set -euo pipefail
out=$1

tarballs=(/usr/src/linux-source-*.tar.xz)
tarball=${tarballs[-1]}
if [ ! -e "$tarball" ]; then
   echo "$0: there is no $tarball; install the linux-source package" >&2
   exit 1
fi

folder=$(basename "$tarball" .tar.xz)/drivers/gpu/drm/radeon
source=$out/linux
mkdir -p "$source" "$out/include/linux"
# With whole names, tar can stop long before the archive's end.
tar -xf "$tarball" -C "$source" --strip-components=5 --occurrence \
   "$folder"/{r600_cs,evergreen_cs,radeon_cs,evergreen,si,mkregtable}.c \
   "$folder"/{radeon,r300,r500,r600,evergreen,ni,si,cik}_reg.h \
   "$folder"/{r600,r600d,evergreend,sid}.h "$folder"/reg_srcs/{r600,evergreen,cayman}

cc -w -o "$source/mkregtable" "$source/mkregtable.c"
for family in r600 evergreen cayman; do
   "$source/mkregtable" "$source/reg_srcs/$family" >"$out/include/${family}_reg_safe.h"
done

# The checkers find our stand-ins for the kernel's large headers, and the real register headers.
printf '#include "kernel_env.h"\n#include "radeon_reg.h"\n' >"$out/include/radeon.h"
: >"$out/include/radeon_asic.h"
: >"$out/include/linux/kernel.h"
cp "$source"/{*_reg.h,r600.h,r600d.h,evergreend.h,sid.h} "$out/include"
cp "$source"/{r600_cs.c,evergreen_cs.c} "$out"

{
   echo '#include "radeon.h"'
   sed -n '/^int radeon_cs_packet_parse/,$p' "$source/radeon_cs.c"
   sed -n '/^void evergreen_tiling_fields/,/^}/p' "$source/evergreen.c"
} >"$out/helpers.c"
{
   printf '#include "radeon.h"\n#include "sid.h"\n'
   sed -n '/^static bool si_vm_reg_valid/,$p; /^int si_ib_parse/,${/^}/q}' "$source/si.c"
} >"$out/si_cs.c"
rm -r "$source"
