/* SPDX-License-Identifier: MIT */

/* Texture and vertex fetches, a wave at a time.
 *
 * The shader core decodes the instruction, applies its source and destination selects, and adds
 * any index register to the slots. An operand is an array of SIM_FETCH_LANES dwords. In a pixel
 * wave, lanes 4n to 4n+3 are a quad: top left, top right, bottom left, bottom right.
 *
 * Results of lanes outside the mask are undefined, so they never go straight to registers.
 */

#ifndef SIM_FETCH_H
#define SIM_FETCH_H

#include <stdbool.h>
#include <stdint.h>

#define SIM_FETCH_LANES 64

struct sim_device;

/* Whose resources and samplers a slot number counts. An export shader uses the bank of the
 * vertex shader; a fetch shader has its own.
 */
enum sim_fetch_bank {
   SIM_BANK_PS,
   SIM_BANK_VS,
   SIM_BANK_GS,
   SIM_BANK_HS,
   SIM_BANK_LS,
   SIM_BANK_CS,
   SIM_BANK_FS,
   SIM_NUM_BANKS,
};

enum sim_tex_op {
   SIM_TEX_LD, /* with inst_mod 1, reads FMASK */
   SIM_TEX_GET_RESINFO,
   SIM_TEX_GET_NUM_SAMPLES,
   SIM_TEX_GET_LOD,
   SIM_TEX_GET_GRADIENTS_H, /* with inst_mod 1, fine */
   SIM_TEX_GET_GRADIENTS_V,
   SIM_TEX_SAMPLE,
   SIM_TEX_SAMPLE_L,
   SIM_TEX_SAMPLE_LB,
   SIM_TEX_SAMPLE_LZ,
   SIM_TEX_SAMPLE_G,
   SIM_TEX_GATHER4, /* inst_mod is the component */
};

struct sim_tex_request {
   enum sim_tex_op op;
   bool compare; /* the _C forms */
   uint8_t inst_mod;
   uint8_t normalized; /* COORD_TYPE_X to _W, in bits 0 to 3 */
   int8_t offset[3];   /* OFFSET_X to _Z sign-extended, in half texels */
   int8_t lod_bias;    /* LOD_BIAS sign-extended */
   enum sim_fetch_bank bank;
   unsigned resource;
   unsigned sampler;

   /* Operations that take differences read the whole quad of each lane in the mask. */
   uint64_t mask;
   const uint32_t *src[4];
   const uint32_t *reference; /* for `compare`; NULL if it is among the sources */

   /* What SET_GRADIENTS_H and _V left, for SAMPLE_G. */
   const uint32_t *gradient_h[3];
   const uint32_t *gradient_v[3];

   /* What SET_TEXTURE_OFFSETS left, for the _O forms; otherwise NULL. */
   const uint32_t *lane_offset[3];
};

void sim_texture_fetch(struct sim_device *dev, const struct sim_tex_request *request,
                       uint32_t result[4][SIM_FETCH_LANES]);

/* The format fields of a vertex fetch or memory read, as encoded. */
struct sim_vtx_format {
   uint8_t data_format;
   uint8_t num_format; /* 0 normalised, 1 integer, 2 scaled */
   bool is_signed;     /* FORMAT_COMP_ALL */
   bool srf_mode;
   uint8_t endian_swap;
};

struct sim_vtx_request {
   enum sim_fetch_bank bank;
   unsigned resource;
   bool use_const_fields; /* format and selects come from the resource */
   bool no_stride;        /* BUF_NO_STRIDE */
   struct sim_vtx_format format;
   uint32_t offset; /* in bytes */

   uint64_t mask;
   const uint32_t *index; /* with base vertex or start instance added, as FETCH_TYPE asks */
};

/* What lies beyond the size of the resource reads as zero. Returns what a select of 1 stands for
 * in this format: an integer or a float.
 */
uint32_t sim_vertex_fetch(struct sim_device *dev, const struct sim_vtx_request *request,
                          uint32_t result[4][SIM_FETCH_LANES]);

/* GET_BUFFER_RESINFO, which is the same for every lane. */
void sim_buffer_resinfo(struct sim_device *dev, enum sim_fetch_bank bank, unsigned resource,
                        uint32_t result[4]);

#endif
