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

static unsigned
axes_of(enum sim_dim dim)
{
   return sim_texture_axes(&(struct sim_texture){.dim = dim});
}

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
      sim_violation(wave->dev, "gpr-count", "it reads %s, but the state declares %u VGPRs",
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
   const unsigned axes = queries ? 1 : axes_of(dim);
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

/* Whether a lane's layer, and its level or sample, are in the view. */
static bool
is_in_view(const struct sim_texture *texture, const struct sim_tex_request *request, unsigned lane)
{
   return (texture->dim == SIM_DIM_3D ||
           request->src[2][lane] <= texture->last_layer - texture->first_layer) &&
          (texture->samples > 1 ||
           request->src[3][lane] <= texture->last_level - texture->base_level);
}

/* Returns NULL outside the view. */
static uint8_t *
find_texel(const struct sim_texture *texture, const struct sim_tex_request *request, unsigned lane)
{
   if (!is_in_view(texture, request, lane))
      return NULL;

   const uint32_t w = request->src[3][lane];
   const uint32_t z = (texture->first_layer + request->src[2][lane]) * texture->samples;
   const uint32_t position[3] = {request->src[0][lane], request->src[1][lane],
                                 z + (w & (texture->samples - 1))};
   return sim_texel_at(texture, texture->samples > 1 ? 0 : texture->base_level + w, position);
}

static void
store(struct gcn_wave *wave, const struct gcn_instr *instr, const struct sim_texture *texture,
      const struct sim_tex_request *request)
{
   const struct sim_format *format = &texture->format;
   const union sim_vec *values[4] = {0}, *data = gcn_vgpr(wave, instr->src[GCN_DATA]);
   union sim_vec words[4];

   if (format->block_format)
      sim_fatal(wave->dev, "resource-type", "it stores to a compressed image");
   gcn_check_store(wave, format->bytes, instr->image.glc);
   u_foreach_bit (c, instr->image.dmask)
      values[c] = data++;
   gcn_pack_store(format, texture->select, values, wave->width, words);

   u_foreach_bit64 (lane, wave->lanes) {
      uint8_t *texel = find_texel(texture, request, lane);
      for (unsigned w = 0; texel && w < sim_format_words(format); w++)
         memcpy(texel + 4 * w, &words[w].u[lane], MIN2(format->bytes, 4));
   }
}

/* Only texels of 32 bits are changed. */
static void
read_modify_write(struct gcn_wave *wave, const struct gcn_instr *instr,
                  const struct sim_texture *texture, const struct sim_tex_request *request)
{
   union sim_vec *data = gcn_vgpr(wave, instr->src[GCN_DATA]);
   const union sim_vec *expected = data + instr->src[GCN_DATA].dwords - 1;

   gcn_check_store(wave, 4, true);
   u_foreach_bit64 (lane, wave->lanes) {
      uint8_t *texel =
         texture && texture->format.bytes == 4 ? find_texel(texture, request, lane) : NULL;
      const uint32_t old =
         texel ? gcn_atomic(instr->value, texel, 4, data->u[lane], expected->u[lane]) : 0;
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

   u_foreach_bit64 (lane, wave->lanes) {
      for (unsigned c = 0; c < 4 && !is_in_view(texture, request, lane); c++)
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
