/* SPDX-License-Identifier: MIT */

/* The default uniform block of the drawing stages. It stays on the CPU until a
 * draw, when the variant's preshader makes constant buffer 0 from it.
 *
 * The block in use is the user_buffer of r600's slot, which r600 itself ignores.
 * The blitter saves that slot, sets a block of its own and hands the saved one
 * back, so a stage has two blocks and fills them in turn.
 */

#include "r600x_constants.h"

#include "util/u_inlines.h"
#include "util/u_upload_mgr.h"

#include "vliw/vliw_preshader.h"

#define BUFFER_ALIGNMENT 256

struct block {
   struct block *other;
   unsigned size;
   /* The serial number of the variant that the slot's buffer was made for, or zero. */
   uint64_t made_for;

   /* Zero until written, and mostly never touched. */
   uint32_t dwords[VLIW_MAX_STEPS + 4 * R600X_TGSI_MAX_CONSTANTS];
};

static uint32_t *
uniforms_of(struct block *block)
{
   return block->dwords + VLIW_MAX_STEPS;
}

static struct block *
current_block(const struct r600_context *rctx, enum pipe_shader_type stage)
{
   const uint32_t *uniforms = rctx->constbuf_state[stage].cb[0].user_buffer;

   return uniforms ? container_of(uniforms - VLIW_MAX_STEPS, struct block, dwords[0]) : NULL;
}

static struct block *
require_block(struct r600_context *rctx, enum pipe_shader_type stage)
{
   struct block *block = current_block(rctx, stage);

   if (!block && (block = calloc(2, sizeof(*block)))) {
      block[0].other = &block[1];
      block[1].other = &block[0];
      rctx->constbuf_state[stage].cb[0].user_buffer = uniforms_of(block);
   }
   return block;
}

static void
fill_block(struct pipe_context *context, struct block *block,
           const struct pipe_constant_buffer *input)
{
   bool bound = input && (input->user_buffer || input->buffer);

   block->size = bound ? MIN2(input->buffer_size, 16 * R600X_TGSI_MAX_CONSTANTS) : 0;
   if (bound && input->user_buffer)
      memcpy(uniforms_of(block), input->user_buffer, block->size);
   else if (block->size)
      pipe_buffer_read(context, input->buffer, input->buffer_offset, block->size,
                       uniforms_of(block));
}

static ATTRIBUTE_NOINLINE void
set_uniforms(struct pipe_context *context, enum pipe_shader_type stage, bool take_ownership,
             const struct pipe_constant_buffer *input)
{
   struct r600_context *rctx = (struct r600_context *)context;
   struct block *block = input ? require_block(rctx, stage) : current_block(rctx, stage);
   if (block) {
      if (!input || input->user_buffer != uniforms_of(block))
         block = block->other;
      if (!input || input->user_buffer != uniforms_of(block))
         fill_block(context, block, input);
      block->made_for = 0;
      rctx->constbuf_state[stage].cb[0].user_buffer = uniforms_of(block);
   }

   struct pipe_resource *owned = take_ownership && input ? input->buffer : NULL;
   pipe_resource_reference(&owned, NULL);
}

/* Every draw without tessellation unbinds three buffers that are not bound. */
static void
set_constant_buffer(struct pipe_context *context, enum pipe_shader_type stage, unsigned index,
                    bool take_ownership, const struct pipe_constant_buffer *input)
{
   const struct r600_context *rctx = (struct r600_context *)context;

   if (!index && stage != PIPE_SHADER_COMPUTE) {
      set_uniforms(context, stage, take_ownership, input);
   } else if (input || rctx->constbuf_state[stage].enabled_mask & BITFIELD_BIT(index)) {
      r600x_screen(context->screen)
         ->r600.set_constant_buffer(context, stage, index, take_ownership, input);
   }
}

static ATTRIBUTE_NOINLINE bool
upload_block(struct r600_context *rctx, enum pipe_shader_type stage,
             const struct r600x_variant *variant)
{
   const struct vliw_preshader *preshader = variant->preshader;
   struct r600_constbuf_state *state = &rctx->constbuf_state[stage];
   struct pipe_constant_buffer *slot = &state->cb[0];

   struct block *block = require_block(rctx, stage);
   if (!block)
      return false;

   unsigned size = preshader ? vliw_preshader_buffer_size(preshader) : MAX2(block->size, 16);
   void *map;

   u_upload_alloc(rctx->b.b.stream_uploader, 0, size, BUFFER_ALIGNMENT, &slot->buffer_offset,
                  &slot->buffer, &map);
   if (!map) {
      state->enabled_mask &= ~1u;
      state->dirty_mask &= ~1u;
      return false;
   }
   if (preshader)
      vliw_preshader_run(preshader, uniforms_of(block), map);
   else
      util_memcpy_cpu_to_le32(map, uniforms_of(block), size);

   block->made_for = variant->serial;
   slot->buffer_size = size;
   rctx->b.gtt += size;
   state->enabled_mask |= 1;
   state->dirty_mask |= 1;
   r600_constant_buffers_dirty(rctx, state);
   return true;
}

bool
r600x_update_constants(struct r600_context *rctx, enum pipe_shader_type stage,
                       const struct r600x_variant *variant)
{
   const struct block *block = current_block(rctx, stage);

   return (block && block->made_for == variant->serial) ||
          (variant->preshader && !vliw_preshader_buffer_size(variant->preshader)) ||
          upload_block(rctx, stage, variant);
}

static void
destroy_context(struct pipe_context *context)
{
   struct r600_context *rctx = (struct r600_context *)context;
   const struct r600x_screen *screen = r600x_screen(context->screen);

   /* r600 lets go of its buffers by unbinding them. */
   context->set_constant_buffer = screen->r600.set_constant_buffer;
   for (unsigned stage = 0; stage < PIPE_SHADER_COMPUTE; stage++) {
      struct block *block = current_block(rctx, stage);

      free(block ? MIN2(block, block->other) : NULL);
   }
   screen->r600.destroy_context(context);
}

void
r600x_init_constant_functions(struct r600_context *rctx)
{
   struct pipe_context *context = &rctx->b.b;
   struct r600x_screen *screen = r600x_screen(context->screen);

   /* The screen's own context comes first, before any other thread can look. */
   if (!screen->r600.destroy_context) {
      screen->r600.set_constant_buffer = context->set_constant_buffer;
      screen->r600.destroy_context = context->destroy;
   }
   context->set_constant_buffer = set_constant_buffer;
   context->destroy = destroy_context;
}
