/* SPDX-License-Identifier: MIT */

/* TGSI to VLIW machine code, and the facts that the state layer needs to run it. */

#ifndef ABI_SHADER_H
#define ABI_SHADER_H

#include "vliw/vliw_compile.h"

#include "abi_key.h"

#define ABI_MAX_PARAMS  32
#define ABI_MAX_STREAMS 4
/* In bytes. */
#define ABI_LDS_SIZE 32768

/* What a pixel shader is given. An input that is not a parameter has a register. */
enum abi_input_kind {
   ABI_INPUT_PARAM,
   ABI_INPUT_POSITION,
   ABI_INPUT_FACE,   /* with the coverage in z */
   ABI_INPUT_SAMPLE, /* in w */
   ABI_NUM_INPUT_KINDS,
};

struct abi_pixel_input {
   uint8_t kind; /* enum abi_input_kind */
   uint8_t slot;
   uint8_t interpolate;
   uint8_t location;
   uint8_t gpr;
};

struct abi_pixel_config {
   struct abi_pixel_input inputs[ABI_MAX_PARAMS + ABI_NUM_INPUT_KINDS];
   uint8_t num_inputs;
   uint8_t color_exports;
   uint8_t depth_layout; /* enum tgsi_fs_depth_layout */
   bool broadcasts_color;
   bool exports_depth, exports_stencil, exports_sample_mask;
   bool kills;
};

struct abi_export_config {
   uint8_t param_slots[ABI_MAX_PARAMS];
   uint8_t num_params;
   uint8_t clip_mask, cull_mask;
   uint16_t stream_buffers; /* four bits for each stream */
   bool point_size, edge_flag, layer, viewport;
   bool window_space;
};

/* The program of one hardware stage. It holds no pointer but the code. */
struct abi_program {
   struct vliw_binary binary;
   /* The fewest registers that it could be compiled for. */
   uint8_t min_gprs;
   /* It reads the constants that describe views and images. */
   bool reads_view_constants;
   bool reads_primitive_id;
   /* Of a geometry shader and its copy shader: a mask of the streams in use. */
   uint8_t streams;
   /* In bytes: the vertices that it reads from a ring. */
   uint16_t ring_item_sizes[ABI_MAX_STREAMS];

   struct abi_export_config exports;
   struct abi_pixel_config pixel;
};

struct abi_shader {
   struct abi_program main;
   /* Of a geometry shader: what takes its vertices from the ring to the rasteriser. */
   struct abi_program copy;
   unsigned tgsi_instructions;
   /* Empty, or why there is no code. */
   char error[192];
};

struct abi_source {
   const struct vliw_chip *chip;
   const struct r600x_tgsi *tgsi;
   const struct abi_interface *interface;
   const struct pipe_stream_output_info *stream_output;
   const struct abi_key *key;
   /* enum r600x_debug_flag */
   uint32_t debug;
   /* Where to print the LLVM IR, or NULL. */
   FILE *llvm_out;
};

/* Either way, the shader is to be freed with abi_shader_finish(). */
bool abi_compile(const struct abi_source *source, struct abi_shader *shader);

static inline void
abi_shader_finish(struct abi_shader *shader)
{
   free(shader->main.binary.code);
   free(shader->copy.binary.code);
   shader->main.binary.code = shader->copy.binary.code = NULL;
}

/* The registers that all stages of a draw share. */
unsigned abi_gpr_pool(const struct vliw_chip *chip);

/* False if the shader is far from every limit, so that compiling it cannot fail. */
bool abi_may_exceed_limits(const struct vliw_chip *chip, const struct r600x_tgsi *tgsi);

#endif
