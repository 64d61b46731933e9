/* SPDX-License-Identifier: MIT */

#include "r600x_common.h"

#include <stdio.h>

#include <llvm-c/Core.h>

#include "util/hex.h"
#include "util/mesa-sha1.h"

#include "r600x_debug.h"

struct disk_cache *
r600x_create_cache(enum radeon_family family, uint64_t variant)
{
   const uint32_t debug = r600x_debug_flags();
   struct mesa_sha1 sha;
   uint8_t build[SHA1_DIGEST_LENGTH];
   char build_text[SHA1_DIGEST_STRING_LENGTH], name[32];

   _mesa_sha1_init(&sha);
   if (!disk_cache_get_function_identifier(r600x_create_cache, &sha) ||
       !disk_cache_get_function_identifier(LLVMContextCreate, &sha))
      return NULL;
   _mesa_sha1_update(&sha, &debug, sizeof(debug));
   _mesa_sha1_final(&sha, build);
   mesa_bytes_to_hex(build_text, build, sizeof(build));

   snprintf(name, sizeof(name), "r600x family %u", family);
   return disk_cache_create(name, build_text, variant);
}

enum glsl_to_tgsi_copy_prop
r600x_copy_prop_mode(void)
{
   const uint32_t debug = r600x_debug_flags();

   if (debug & R600X_DEBUG_CP_NO_TESS)
      return GLSL_TO_TGSI_COPY_PROP_NO_TESS;
   if (debug & R600X_DEBUG_CP_NO_OUTPUTS)
      return GLSL_TO_TGSI_COPY_PROP_NO_OUTPUTS;
   if (debug & R600X_DEBUG_CP_UNSAFE)
      return GLSL_TO_TGSI_COPY_PROP_UNSAFE_TCS;
   return GLSL_TO_TGSI_COPY_PROP_DEFAULT;
}
