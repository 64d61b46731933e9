/* SPDX-License-Identifier: MIT */

/* An entry is its own key, the abi_shader, then the code of its programs. Mesa
 * checks an entry's sum and its driver; the key inside catches one that is
 * sound but belongs to another shader.
 */

#include "r600x_cache.h"

#include "util/blob.h"
#include "util/mesa-blake3.h"

void
r600x_cache_key(struct disk_cache *cache, const struct tgsi_token *tokens,
                const struct pipe_stream_output_info *stream_output, const struct abi_key *key,
                cache_key result)
{
   struct mesa_blake3 hash;
   blake3_hash digest;

   _mesa_blake3_init(&hash);
   _mesa_blake3_update(&hash, key, sizeof(*key));
   _mesa_blake3_update(&hash, tokens, tgsi_num_tokens(tokens) * sizeof(*tokens));
   _mesa_blake3_update(&hash, stream_output->output,
                       stream_output->num_outputs * sizeof(*stream_output->output));
   _mesa_blake3_final(&hash, digest);
   disk_cache_compute_key(cache, digest, sizeof(digest), result);
}

static bool
read_code(struct blob_reader *entry, struct vliw_binary *binary)
{
   size_t size = vliw_binary_size(binary);
   const void *code = blob_read_bytes(entry, size);

   if (entry->overrun || !size)
      return !entry->overrun;
   binary->code = malloc(size);
   if (binary->code)
      memcpy(binary->code, code, size);
   return binary->code != NULL;
}

bool
r600x_cache_load(struct disk_cache *cache, const cache_key key, bool is_likely,
                 struct abi_shader *shader)
{
   size_t size;
   void *data =
      is_likely || disk_cache_has_key(cache, key) ? disk_cache_get(cache, key, &size) : NULL;
   struct blob_reader entry;

   if (!data)
      return false;

   blob_reader_init(&entry, data, size);
   const void *stored_key = blob_read_bytes(&entry, sizeof(cache_key));

   blob_copy_bytes(&entry, shader, sizeof(*shader));
   shader->main.binary.code = shader->copy.binary.code = NULL;

   bool sound = !entry.overrun && !memcmp(stored_key, key, sizeof(cache_key)) &&
                shader->main.binary.dwords && read_code(&entry, &shader->main.binary) &&
                read_code(&entry, &shader->copy.binary) && entry.current == entry.end;

   if (!sound)
      abi_shader_finish(shader);
   free(data);
   return sound;
}

void
r600x_cache_store(struct disk_cache *cache, const cache_key key, const struct abi_shader *shader)
{
   struct abi_shader header;
   struct blob entry;

   memcpy(&header, shader, sizeof(header));
   header.main.binary.code = header.copy.binary.code = NULL;

   blob_init(&entry);
   blob_write_bytes(&entry, key, sizeof(cache_key));
   blob_write_bytes(&entry, &header, sizeof(header));
   blob_write_bytes(&entry, shader->main.binary.code, vliw_binary_size(&header.main.binary));
   blob_write_bytes(&entry, shader->copy.binary.code, vliw_binary_size(&header.copy.binary));
   if (!entry.out_of_memory) {
      disk_cache_put(cache, key, entry.data, entry.size, NULL);
      disk_cache_put_key(cache, key);
   }
   blob_finish(&entry);
}
