/* SPDX-License-Identifier: MIT */

/* Image instructions: which address register means what, and where results go. The addresses are,
 * each if the instruction has it:
 *
 *    offsets, bias, reference, horizontal and vertical gradients, coordinates, layer, level or
 * sample
 */

#include "sim_gcn_wave.h"
#include "surface/sim_decode.h"

static const union sim_vec zeros;

struct operands {
   struct sim_tex_request request;
   union sim_vec offset[3];
   const union sim_vec *first, *next;
};

/* Past the last VGPR, it is check_addresses() that reports. */
static const uint32_t *
take(const struct gcn_wave *wave, struct operands *operands, bool present)
{
   const union sim_vec *reg = present ? operands->next++ : &zeros;
   return present && reg >= wave->v + GCN_VGPRS ? zeros.u : reg->u;
}

static void
take_offsets(const uint32_t *packed, struct operands *operands)
{
   for (unsigned axis = 0; axis < 3; axis++) {
      sim_foreach_lane (lane, SIM_LANES)
         operands->offset[axis].i[lane] = (int32_t)(packed[lane] << (26 - 8 * axis)) >> 26;
      operands->request.lane_offset[axis] = operands->offset[axis].u;
   }
}

static void
check_addresses(struct gcn_wave *wave, const struct gcn_instr *instr, unsigned count)
{
   const struct gcn_operand addresses = {instr->src[GCN_ADDRESS].reg, count};

   if (addresses.reg - GCN_V0 + count > wave->shader->info.num_vgprs) {
      sim_fatal(wave->dev, "gpr-count", "it reads %s, but the state declares %u VGPRs",
                gcn_print_register(addresses).text, wave->shader->info.num_vgprs);
   }
   gcn_check_register(wave, instr, addresses, false);
}

static void
take_operands(struct gcn_wave *wave, const struct gcn_instr *instr, enum sim_dim dim,
              struct operands *operands)
{
   const bool samples = instr->kind == GCN_KIND_IMAGE_SAMPLE;
   const bool queries = instr->kind == GCN_KIND_IMAGE_QUERY;
   const enum sim_tex_op op = samples ? instr->value : queries ? SIM_TEX_GET_RESINFO : SIM_TEX_LD;
   const unsigned axes = queries ? 1 : sim_dim_axes(dim);
   struct sim_tex_request *request = &operands->request;

   *request =
      (struct sim_tex_request){.op = op, .compare = instr->image.compare, .mask = wave->lanes};
   operands->first = operands->next = gcn_vgpr(wave, instr->src[GCN_ADDRESS]);

   if (instr->image.offsets)
      take_offsets(take(wave, operands, true), operands);
   request->src[3] = take(wave, operands, op == SIM_TEX_SAMPLE_LB);
   request->reference = take(wave, operands, instr->image.compare);
   for (unsigned axis = 0; axis < 3; axis++)
      request->gradient_h[axis] = take(wave, operands, op == SIM_TEX_SAMPLE_G && axis < axes);
   for (unsigned axis = 0; axis < 3; axis++)
      request->gradient_v[axis] = take(wave, operands, op == SIM_TEX_SAMPLE_G && axis < axes);

   const bool layered = dim == SIM_DIM_CUBE || (instr->image.array && op != SIM_TEX_GET_LOD);
   request->src[0] = take(wave, operands, true);
   request->src[1] = take(wave, operands, axes > 1);
   request->src[2] = take(wave, operands, !queries && (axes > 2 || layered));

   const bool has_level =
      samples ? op == SIM_TEX_SAMPLE_L : instr->kind != GCN_KIND_IMAGE_ATOMIC && instr->value;
   if (has_level || (op == SIM_TEX_LD && dim >= SIM_DIM_2D_MSAA))
      request->src[3] = take(wave, operands, true);
   check_addresses(wave, instr, operands->next - operands->first);
}

/* Returns the lanes whose texel is in the view, and gives their offsets in the texture's data. */
SIM_VECTORISED static uint64_t
find_texels(const struct sim_texture *texture, const struct sim_tex_request *request,
            union sim_vec *offset)
{
   const unsigned count = sim_lane_count(request->mask);
   const uint32_t *z = request->src[2], *w = request->src[3];
   const uint32_t base = texture->base_level, levels = texture->last_level - base;
   const uint32_t first = texture->first_layer, samples = texture->samples;
   const uint32_t last_z = texture->dim == SIM_DIM_3D ? UINT32_MAX : texture->last_layer - first;
   const uint32_t last_w = samples > 1 ? UINT32_MAX : levels;
   union sim_vec level, slice;
   struct sim_level_lanes sizes;

   sim_foreach_lane (i, count) {
      level.u[i] = base + MIN2(w[i], levels);
      slice.u[i] = (first + z[i]) * samples + (w[i] & (samples - 1));
      slice.u[i] |= -(uint32_t)((z[i] > last_z) | (w[i] > last_w));
   }

   const union sim_vec *position[] = {sim_as_vec(request->src[0]), sim_as_vec(request->src[1]),
                                      &slice};
   sim_spread_levels(texture, &level, count, &sizes);
   return request->mask & sim_find_texels(texture, &sizes, position, count, offset);
}

static void
store(struct gcn_wave *wave, const struct gcn_instr *instr, const struct sim_texture *texture,
      const struct sim_tex_request *request)
{
   const struct sim_format *format = &texture->format;
   const union sim_vec *values[4] = {0}, *data = gcn_vgpr(wave, instr->src[GCN_DATA]);
   union sim_vec words[4], offset;

   if (format->block_format)
      sim_fatal(wave->dev, "resource-type", "it stores to a compressed image");
   gcn_check_store(wave, format->bytes, instr->image.glc);
   u_foreach_bit (c, instr->image.dmask)
      values[c] = data++;
   gcn_pack_store(format, texture->select, values, wave->width, words);

   const uint64_t lanes = find_texels(texture, request, &offset);
   sim_store_elements((uint8_t *)texture->data, &offset, format->bytes, lanes, words);
}

/* Only texels of 32 bits are changed. */
static void
read_modify_write(struct gcn_wave *wave, const struct gcn_instr *instr,
                  const struct sim_texture *texture, const struct sim_tex_request *request)
{
   union sim_vec *data = gcn_vgpr(wave, instr->src[GCN_DATA]);
   const union sim_vec *expected = data + instr->src[GCN_DATA].dwords - 1;
   union sim_vec offset;
   const uint64_t inside =
      texture && texture->format.bytes == 4 ? find_texels(texture, request, &offset) : 0;

   gcn_check_store(wave, 4, true);
   u_foreach_bit64 (lane, wave->lanes) {
      uint32_t old = 0;
      if (inside >> lane & 1) {
         old = gcn_atomic(instr->value, (uint8_t *)texture->data + offset.u[lane], 4, data->u[lane],
                          expected->u[lane]);
      }
      if (instr->dst[0].dwords)
         data->u[lane] = old;
   }
}

static void
load(struct gcn_wave *wave, const struct sim_texture *texture,
     const struct sim_tex_request *request, union sim_vec result[4])
{
   sim_texture_operate(wave->dev, texture, NULL, request, result);
   if (request->src[2] == zeros.u && request->src[3] == zeros.u)
      return;

   /* The texture unit takes a layer or level beyond the view as its last. */
   union sim_vec offset;
   const uint64_t outside = wave->lanes & ~find_texels(texture, request, &offset);
   u_foreach_bit64 (lane, outside) {
      for (unsigned c = 0; c < 4; c++)
         result[c].u[lane] =
            texture->select[c] == SIM_SELECT_1 ? sim_format_one(&texture->format) : 0;
   }
}

static void
sample(struct gcn_wave *wave, const struct gcn_instr *instr, const struct sim_texture *texture,
       struct sim_tex_request *request, union sim_vec result[4])
{
   struct sim_sampler sampler;
   const bool normalized = gcn_decode_sampler(wave->dev, &wave->s[instr->src[GCN_SAMPLER].reg],
                                              wave->program->stage, texture, &sampler);

   request->normalized = normalized && !instr->image.unnormalized ? 0x7 : 0;
   request->inst_mod = ffs(instr->image.dmask) - 1;
   sim_texture_operate(wave->dev, texture, &sampler, request, result);

   /* The clamped level of detail comes first here. */
   if (request->op == SIM_TEX_GET_LOD) {
      const union sim_vec unclamped = result[0];
      result[0] = result[1];
      result[1] = unclamped;
   }
}

static void
fetch(struct gcn_wave *wave, const struct gcn_instr *instr, const struct gcn_image *image,
      struct sim_tex_request *request, union sim_vec result[4])
{
   const struct sim_texture *texture = image->texture;

   if (!texture) {
      for (unsigned c = 0; c < 4; c++) {
         const bool one = image->select[c] == SIM_SELECT_1 && request->op != SIM_TEX_GET_RESINFO;
         sim_fill(&result[c], image->is_fmask ? SIM_FMASK_IDENTITY : fui(one), SIM_LANES);
      }
   } else if (instr->kind == GCN_KIND_IMAGE_LOAD) {
      load(wave, texture, request, result);
   } else if (instr->kind == GCN_KIND_IMAGE_SAMPLE) {
      sample(wave, instr, texture, request, result);
   } else {
      sim_texture_operate(wave->dev, texture, NULL, request, result);
      if (texture->dim == SIM_DIM_CUBE)
         sim_fill(&result[2], texture->last_layer - texture->first_layer + 1, SIM_LANES);
   }
}

void
gcn_run_image(struct gcn_wave *wave, const struct gcn_instr *instr)
{
   const struct gcn_image image =
      gcn_decode_image(wave->shader->gcn, &wave->s[instr->src[GCN_RESOURCE].reg]);
   struct operands operands;

   take_operands(wave, instr, image.dim, &operands);
   if (instr->kind == GCN_KIND_IMAGE_ATOMIC) {
      read_modify_write(wave, instr, image.texture, &operands.request);
   } else if (instr->kind == GCN_KIND_IMAGE_STORE) {
      if (image.texture)
         store(wave, instr, image.texture, &operands.request);
   } else {
      union sim_vec result[4], *dst = gcn_vgpr(wave, instr->dst[0]);
      fetch(wave, instr, &image, &operands.request, result);
      u_foreach_bit (c, operands.request.op == SIM_TEX_GATHER4 ? 0xf : instr->image.dmask)
         gcn_write_lanes(wave, dst++, &result[c]);
   }
}
