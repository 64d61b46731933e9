/* SPDX-License-Identifier: MIT */

/* Machine code in Mesa's disk cache. */

#ifndef R600X_CACHE_H
#define R600X_CACHE_H

#include "util/disk_cache.h"

#include "vliw/abi/abi_shader.h"

void r600x_cache_key(struct disk_cache *cache, const struct tgsi_token *tokens,
                     const struct pipe_stream_output_info *stream_output, const struct abi_key *key,
                     cache_key result);

/* Returns false, and leaves nothing to free, unless there is a sound entry.
 *
 * A miss opens and locks all fifty parts of Mesa's database, which takes longer than most compiles.
 * So unless a hit `is_likely`, the index in memory decides, though it forgets a key now and then.
 */
bool r600x_cache_load(struct disk_cache *cache, const cache_key key, bool is_likely,
                      struct abi_shader *shader);
void r600x_cache_store(struct disk_cache *cache, const cache_key key,
                       const struct abi_shader *shader);

#endif
