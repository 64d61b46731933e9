/* SPDX-License-Identifier: MIT */

/* State that depends on the chosen variants, and that r600's state layer either
 * takes from its own compiler or leaves stale. This only sets its fields and
 * marks its atoms dirty: r600 still does the emitting, in its own order.
 */

#include "r600x_shader.h"

#include "r600/evergreend.h"

static void
update_counters(const struct r600_context *rctx, const struct r600x_variant *variant)
{
   const struct abi_interface *interface = &variant->shader->interface;
   struct r600_shader *shader = &variant->uploaded->shader;

   shader->nhwatomic_ranges = 0;
   for (unsigned i = 0; i < interface->num_counters; i++) {
      struct abi_counter counter = interface->counters[i];
      const struct pipe_shader_buffer *binding = &rctx->atomic_buffer_state.buffer[counter.buffer];
      unsigned place = binding->buffer_offset / 4 + counter.offset;

      if (binding->buffer && place < binding->buffer->width0 / 4) {
         shader->atomics[shader->nhwatomic_ranges++] = (struct r600_shader_atomic){
            place, place, counter.buffer, variant->key.counter_slots[i]};
      }
   }
}

/* r600 gives a buffer's size in bytes where elements are meant, so stores would pass its end. */
static void
bound_buffers(struct r600_image_state *state, bool typed)
{
   u_foreach_bit (i, state->enabled_mask) {
      struct r600_image_view *view = &state->views[i];

      if (view->base.resource->target == PIPE_BUFFER) {
         unsigned bytes = view->resource_words[1] + 1;
         unsigned elements = bytes / (typed ? util_format_get_blocksize(view->base.format) : 4);

         view->cb_color_dim = MAX2(elements, 1) - 1;
      }
   }
}

/* r600 keeps one pair of masks for draws and dispatches. */
static inline void
update_rats(struct r600_context *rctx, struct r600_image_state *images,
            struct r600_image_state *buffers)
{
   struct r600_cb_misc_state *state = &rctx->cb_misc_state;

   if (unlikely(images->enabled_mask | buffers->enabled_mask)) {
      bound_buffers(images, true);
      bound_buffers(buffers, false);
   }
   if (state->image_rat_enabled_mask != images->enabled_mask ||
       state->buffer_rat_enabled_mask != buffers->enabled_mask) {
      state->image_rat_enabled_mask = images->enabled_mask;
      state->buffer_rat_enabled_mask = buffers->enabled_mask;
      r600_mark_atom_dirty(rctx, &state->atom);
   }
}

static void
update_fragment(struct r600_context *rctx, const struct r600x_variant *variant)
{
   const struct r600_pipe_shader *uploaded = variant->uploaded;
   const struct r600_rasterizer_state *rasterizer = rctx->rasterizer;
   struct r600x_shader *shader = variant->shader;
   bool msaa = rctx->framebuffer.nr_samples > 1 && rctx->ps_iter_samples > 0;

   /* r600 works its registers out again when these change. */
   shader->changed |= uploaded->msaa != msaa || uploaded->flatshade != rasterizer->flatshade ||
                      uploaded->sprite_coord_enable != rasterizer->sprite_coord_enable;

   update_rats(rctx, &rctx->fragment_images, &rctx->fragment_buffers);
   /* RATs follow the colour targets, and move with them. */
   if (unlikely(shader->interface.images || shader->interface.uses_buffers) &&
       (shader->changed || rctx->dirty_atoms & BITFIELD64_BIT(rctx->framebuffer.atom.id))) {
      r600_mark_atom_dirty(rctx, &rctx->fragment_images.atom);
      r600_mark_atom_dirty(rctx, &rctx->fragment_buffers.atom);
   }
}

/* r600 counts the cubes of a whole texture, where those of its view are meant. Once this has
 * filled in the constants, r600 finds them up to date. `images` may be NULL.
 */
static void
count_cubes(struct r600_context *rctx, enum pipe_shader_type stage,
            const struct r600_image_state *images)
{
   const struct r600_samplerview_state *views = &rctx->samplers[stage].views;

   if (!views->dirty_buffer_constants && !(images && images->dirty_buffer_constants))
      return;
   eg_setup_buffer_constants(rctx, stage);

   uint32_t *cubes = rctx->driver_consts[stage].constants + R600_BUFFER_INFO_OFFSET / 4;

   u_foreach_bit (i, views->enabled_mask) {
      const struct pipe_sampler_view *view = &views->views[i]->base;

      cubes[i] = (view->u.tex.last_layer - view->u.tex.first_layer + 1) / 6;
   }
   cubes += util_last_bit(views->enabled_mask);
   u_foreach_bit (i, images ? images->enabled_mask : 0) {
      const struct pipe_image_view *view = &images->views[i].base;

      cubes[i] = (view->u.tex.last_layer - view->u.tex.first_layer + 1) / 6;
   }
}

static void
rebind_resources(struct r600_context *rctx, enum pipe_shader_type stage)
{
   struct r600_constbuf_state *constants = &rctx->constbuf_state[stage];
   struct r600_textures_info *textures = &rctx->samplers[stage];

   constants->dirty_mask = constants->enabled_mask;
   textures->views.dirty_mask = textures->views.enabled_mask;
   textures->states.dirty_mask = textures->states.enabled_mask;
   r600_constant_buffers_dirty(rctx, constants);
   r600_sampler_views_dirty(rctx, &textures->views);
   r600_sampler_states_dirty(rctx, &textures->states);
}

/* With tessellation, the evaluation shader takes over the vertex shader's resource slots. */
static void
switch_tessellation(struct r600_context *rctx)
{
   /* The copy shader reads its ring through those slots too. */
   if (rctx->gs_shader && rctx->gs_rings.enable) {
      rctx->b.b.set_constant_buffer(&rctx->b.b,
                                    rctx->tes_shader ? PIPE_SHADER_TESS_EVAL : PIPE_SHADER_VERTEX,
                                    R600_GS_RING_CONST_BUFFER, false, &rctx->gs_rings.gsvs_ring);
   }
   rebind_resources(rctx, PIPE_SHADER_VERTEX);
   if (rctx->tes_shader) {
      rebind_resources(rctx, PIPE_SHADER_TESS_CTRL);
      rebind_resources(rctx, PIPE_SHADER_TESS_EVAL);
   }
}

static void
set_slot_count(struct r600_context *rctx, uint64_t *mask, uint64_t slots, unsigned divisor)
{
   uint64_t value = BITFIELD64_MASK(DIV_ROUND_UP(util_bitcount64(slots), divisor));

   if (*mask != value) {
      *mask = value;
      rctx->last_ls = NULL;
   }
}

/* r600 sizes the LDS by the length of these masks. It asks for a dword for each
 * byte, which is kept as long as there is room for it.
 */
static void
update_lds_size(struct r600_context *rctx, struct r600x_variant *const *variants)
{
   const struct r600x_variant *vertex = variants[PIPE_SHADER_VERTEX];
   const struct r600x_variant *control = variants[PIPE_SHADER_TESS_CTRL];
   uint64_t inputs = vertex->key.outputs.vertex;
   unsigned bytes = vertex->key.lds_base + rctx->patch_vertices * abi_slots_size(inputs);
   unsigned divisor = bytes > ABI_LDS_SIZE / 4 ? 4 : 1;

   if (vertex->shader->changed || (control && control->shader->changed) ||
       variants[PIPE_SHADER_TESS_EVAL]->shader->changed)
      rctx->last_ls = NULL;

   set_slot_count(rctx, &rctx->vs_shader->lds_outputs_written_mask, inputs, divisor);
   if (control) {
      set_slot_count(rctx, &rctx->tcs_shader->lds_outputs_written_mask, control->key.outputs.vertex,
                     divisor);
      set_slot_count(rctx, &rctx->tcs_shader->lds_patch_outputs_written_mask,
                     control->key.outputs.patch, divisor);
   }
}

/* The planes are read through the slots of the stage before a geometry shader, which
 * r600 fills only as the planes change, and not when it makes room for view constants.
 */
static void
update_clip_planes(struct r600_context *rctx, const struct r600x_variant *last,
                   const struct r600x_variant *owner)
{
   struct r600_shader_driver_constants_info *constants =
      &rctx->driver_consts[owner->shader->interface.stage];

   if (last->shader->changed || owner->shader->changed || constants->alloc_size ||
       owner->compiled.main.reads_view_constants)
      constants->vs_ucp_dirty = true;
}

bool
r600x_needs_stage_state(const struct r600x_variant *variant)
{
   const struct r600x_shader *shader = variant->shader;

   return shader->interface.stage == PIPE_SHADER_TESS_EVAL || shader->interface.num_counters ||
          variant->compiled.main.reads_view_constants || variant->key.clip_planes ||
          shader->selector->so.num_outputs;
}

static ATTRIBUTE_NOINLINE void
update_stages(struct r600_context *rctx, struct r600x_variant *const *variants)
{
   const struct r600x_variant *evaluation = variants[PIPE_SHADER_TESS_EVAL];
   const struct r600x_variant *vertices = evaluation ? evaluation : variants[PIPE_SHADER_VERTEX];
   const struct r600x_variant *last =
      variants[PIPE_SHADER_GEOMETRY] ? variants[PIPE_SHADER_GEOMETRY] : vertices;

   for (unsigned stage = 0; stage <= PIPE_SHADER_FRAGMENT; stage++) {
      if (variants[stage] && unlikely(variants[stage]->shader->interface.num_counters))
         update_counters(rctx, variants[stage]);
      if (variants[stage] && unlikely(variants[stage]->compiled.main.reads_view_constants) &&
          rctx->b.gfx_level >= EVERGREEN)
         count_cubes(rctx, stage, stage == PIPE_SHADER_FRAGMENT ? &rctx->fragment_images : NULL);
   }

   if (unlikely(!evaluation != !rctx->hw_shader_stages[EG_HW_STAGE_LS].shader))
      switch_tessellation(rctx);
   if (evaluation)
      update_lds_size(rctx, variants);
   if (unlikely(last->key.clip_planes))
      update_clip_planes(rctx, last, vertices);
   if (unlikely(last->shader->selector->so.num_outputs))
      rctx->b.streamout.stride_in_dw = last->shader->selector->so.stride;
}

void
r600x_update_draw_state(struct r600_context *rctx, const struct r600x_choice *choice)
{
   update_fragment(rctx, choice->variants[PIPE_SHADER_FRAGMENT]);
   if (unlikely(choice->needs_stage_state || rctx->hw_shader_stages[EG_HW_STAGE_LS].shader))
      update_stages(rctx, choice->variants);
}

void
r600x_update_dispatch_state(struct r600_context *rctx, const struct r600x_variant *variant)
{
   update_counters(rctx, variant);
   if (variant->compiled.main.reads_view_constants)
      count_cubes(rctx, PIPE_SHADER_COMPUTE, &rctx->compute_images);
   update_rats(rctx, &rctx->compute_images, &rctx->compute_buffers);
}

/* A compute shader runs on the LS stage, and has its scratch ring. */
void
r600x_emit_compute_scratch(struct r600_context *rctx, struct r600_pipe_shader *uploaded)
{
   if (!uploaded->scratch_space_needed)
      return;

   r600_setup_scratch_area_for_shader(rctx, uploaded, &rctx->scratch_buffers[EG_HW_STAGE_LS],
                                      R_008E10_SQ_LSTMP_RING_BASE, R_028830_SQ_LSTMP_RING_ITEMSIZE,
                                      R_008E14_SQ_LSTMP_RING_SIZE);
   radeon_compute_set_context_reg(&rctx->b.gfx.cs, R_028830_SQ_LSTMP_RING_ITEMSIZE,
                                  4 * uploaded->scratch_space_needed);
}
