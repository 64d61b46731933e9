/* SPDX-License-Identifier: MIT */

/* Fetches from buffers: vertices, constants, rings, buffer textures and storage buffers.
 *
 * No byte beyond a resource's size is read, and as in the kernel, that size ends with the buffer.
 */

#include "sim_decode.h"

/* The slow way, for a wave in which some element is cut short by the end of the resource. */
static void
load_partial(const struct sim_buffer_view *view, const struct sim_vtx_request *request,
             uint32_t stride, unsigned bytes, union sim_vec words[4])
{
   memset(words, 0, 4 * sizeof(words[0]));
   u_foreach_bit64 (i, request->mask) {
      const uint64_t offset = (uint64_t)request->index[i] * stride + request->offset;
      uint32_t element[4] = {0};

      if (offset < view->size)
         memcpy(element, view->data + offset, MIN2(bytes, view->size - offset));
      for (unsigned w = 0; w < 4; w++)
         words[w].u[i] = element[w];
   }
}

SIM_VECTORISED static void
load(const struct sim_buffer_view *view, const struct sim_vtx_request *request, unsigned bytes,
     unsigned count, union sim_vec words[4])
{
   const uint32_t stride = request->no_stride ? 1 : view->stride, start = request->offset;
   union sim_vec offset;
   uint32_t highest = 0;

   memcpy(&offset, request->index, sizeof(offset));
   u_foreach_bit64 (i, ~request->mask & BITFIELD64_MASK(count))
      offset.u[i] = 0;
   sim_foreach_lane (i, count) {
      highest = MAX2(highest, offset.u[i]);
      offset.u[i] = offset.u[i] * stride + start;
   }

   if ((uint64_t)highest * stride + start + bytes <= view->size)
      sim_load_elements(view->data, &offset, bytes, count, words);
   else
      load_partial(view, request, stride, bytes, words);
}

uint32_t
sim_vertex_fetch(struct sim_device *dev, const struct sim_vtx_request *request,
                 uint32_t result[4][SIM_FETCH_LANES])
{
   static const uint8_t identity[4] = {0, 1, 2, 3};
   const unsigned count = sim_lane_count(request->mask);
   union sim_vec *vectors = (union sim_vec *)result, words[4], channels[4];
   struct sim_buffer_view view;
   struct sim_format format;

   if (!sim_decode_buffer(dev, request->bank, request->resource, &view)) {
      memset(vectors, 0, 4 * sizeof(vectors[0]));
      return fui(1.0f);
   }

   sim_decode_buffer_format(dev, request->use_const_fields ? &view.format : &request->format,
                            &format);
   load(&view, request, format.bytes, count, words);
   for (unsigned c = 0; c < format.num_channels; c++)
      sim_unpack_channel(format.channel[c], words, count, &channels[c]);
   sim_select_channels(&format, request->use_const_fields ? view.select : identity, channels, count,
                       vectors);
   return sim_format_one(&format);
}

void
sim_buffer_resinfo(struct sim_device *dev, enum sim_fetch_bank bank, unsigned resource,
                   uint32_t result[4])
{
   struct sim_buffer_view view;

   memset(result, 0, 4 * sizeof(result[0]));
   if (sim_decode_buffer(dev, bank, resource, &view))
      result[0] = view.num_elements;
}
