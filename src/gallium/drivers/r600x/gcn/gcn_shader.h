/* SPDX-License-Identifier: MIT */

/* A TGSI shader within radeonsi's selectors and variants. */

#ifndef GCN_SHADER_H
#define GCN_SHADER_H

/* The header has a variable that only an assertion reads. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-variable"
#include "radeonsi/si_pipe.h"
#pragma GCC diagnostic pop

#include "tgsi/tgsi_util.h"

#include "llvm/r600x_tgsi.h"

#define GCN_WAVE_SIZE    64
#define GCN_MAX_PARAMS   32
#define GCN_ERROR_LENGTH 160

/* What si_shader_selector::tgsi points to. Constant once the selector is ready. */
struct gcn_source {
   const struct tgsi_token *tokens;
   struct pipe_stream_output_info stream_output;
   /* It is large enough to meet a limit that only a compile can find. */
   bool near_limits;
   /* Empty, or why the shader cannot run. */
   char error[GCN_ERROR_LENGTH];
};

/* Where a compile prints. Either may be NULL. */
struct gcn_listing {
   FILE *llvm;
   FILE *code;
};

/* gcn_shader.c */

extern const struct si_tgsi_compiler gcn_tgsi_compiler;

/* gcn_draw.c */

void gcn_split_multi_draws(struct pipe_screen *screen);

/* gcn_hazard.c */

/* Returns false if a branch no longer reaches its target, or memory runs out. */
bool gcn_add_wait_states(struct si_shader_binary *binary);

/* gcn_describe.c */

/* Fills `info`, which is zero. Returns NULL, or why the shader cannot run. */
const char *gcn_describe(const struct r600x_tgsi *tgsi,
                         const struct pipe_stream_output_info *stream_output,
                         struct si_shader_info *info);

/* May also be radeonsi's INTERP_MODE_COLOR. */
enum glsl_interp_mode gcn_interpolation_mode(const struct r600x_tgsi_io *input);

/* gcn_compile.c */

/* Gives `shader` its binary, config and info; a geometry shader also gets its
 * copy shader, not yet uploaded. On failure it gets nothing, and `error` is set.
 */
bool gcn_compile(struct si_shader *shader, struct ac_llvm_compiler *compiler,
                 const struct gcn_listing *listing, char error[GCN_ERROR_LENGTH]);

/* Frees what gcn_compile() made. */
void gcn_discard(struct si_shader *shader);

static inline bool
gcn_is_patch_slot(gl_varying_slot slot)
{
   return slot == VARYING_SLOT_TESS_LEVEL_OUTER || slot == VARYING_SLOT_TESS_LEVEL_INNER ||
          (slot >= VARYING_SLOT_PATCH0 && slot < VARYING_SLOT_TESS_MAX);
}

/* Whether an output has a place in the memory between two geometry stages. */
static inline bool
gcn_slot_has_memory(gl_varying_slot slot)
{
   return slot <= VARYING_SLOT_VAR31 && slot != VARYING_SLOT_EDGE && slot != VARYING_SLOT_LAYER &&
          slot != VARYING_SLOT_VIEWPORT && slot != VARYING_SLOT_FACE && slot != VARYING_SLOT_PNTC &&
          !gcn_is_patch_slot(slot);
}

/* Whether a varying reaches the pixel shader as a parameter. */
static inline bool
gcn_slot_is_param(gl_varying_slot slot)
{
   return slot == VARYING_SLOT_VIEWPORT ||
          (gcn_slot_has_memory(slot) && slot != VARYING_SLOT_POS && slot != VARYING_SLOT_PSIZ &&
           slot != VARYING_SLOT_CLIP_VERTEX);
}

static inline unsigned
gcn_output_stream(const struct r600x_tgsi_io *output, unsigned chan)
{
   return (output->streams >> (2 * chan)) & 3;
}

#endif
