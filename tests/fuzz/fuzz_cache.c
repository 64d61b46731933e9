/* SPDX-License-Identifier: MIT */

/* fuzz_cache COUNT: loads damaged cache entries. Mesa's own checksum would stop them first, so the
 * linker puts a cache of one entry in the place of Mesa's.
 */

#include <stdlib.h>

#include "check.h"
#include "mutate.h"
#include "r600x_cache.h"

static _Alignas(uint32_t) char entry[1 << 16];
static size_t entry_size;

__typeof__(disk_cache_put) __wrap_disk_cache_put;
__typeof__(disk_cache_get) __wrap_disk_cache_get;
__typeof__(disk_cache_put_key) __wrap_disk_cache_put_key;

void
__wrap_disk_cache_put_key(struct disk_cache *cache, const cache_key key)
{
}

void
__wrap_disk_cache_put(struct disk_cache *cache, const cache_key key, const void *data, size_t size,
                      struct cache_item_metadata *metadata)
{
   if (CHECK(size <= sizeof(entry))) {
      memcpy(entry, data, size);
      entry_size = size;
   }
}

void *
__wrap_disk_cache_get(struct disk_cache *cache, const cache_key key, size_t *size)
{
   void *copy = malloc(MAX2(entry_size, 1));

   *size = entry_size;
   return copy ? memcpy(copy, entry, entry_size) : NULL;
}

int
main(int argc, char **argv)
{
   static uint32_t code[64] = {1, 2, 3};
   static const cache_key key = {7};
   static struct abi_shader stored, loaded;
   const unsigned count = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
   unsigned accepted = 0;

   stored.main.binary = (struct vliw_binary){.code = code, .dwords = 64};
   stored.copy.binary = (struct vliw_binary){.code = code, .dwords = 8};

   for (unsigned seed = 0; seed < count; seed++) {
      struct mutator mutator = mutator_create(seed);

      r600x_cache_store(NULL, key, &stored);
      if (seed % 2)
         entry_size = mutate_bytes(&mutator, entry, entry_size, sizeof(entry));
      else
         mutate_dwords(&mutator, (uint32_t *)entry, entry_size / sizeof(uint32_t));
      if (!r600x_cache_load(NULL, key, true, &loaded))
         continue;

      /* Storing it again reads all the code that it claims to have. */
      const size_t size = entry_size;
      r600x_cache_store(NULL, key, &loaded);
      CHECK_EQ(entry_size, size);
      abi_shader_finish(&loaded);
      accepted++;
   }
   printf("%u of %u accepted\n", accepted, count);
   CHECK(accepted > 0 && accepted < count);
   return check_finish();
}
