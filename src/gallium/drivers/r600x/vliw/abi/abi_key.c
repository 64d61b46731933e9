/* SPDX-License-Identifier: MIT */

/* Works out keys, for linking and for drawing alike.
 *
 * Varyings in memory are packed, so both ends must agree on the layout. The
 * consumer's inputs decide it, and for a patch the control shader's outputs
 * too, since it reads them back. The LDS holds one patch: its own slots, the
 * control shader's output vertices, then the input vertices, whose number alone
 * is not known before the draw.
 */

#include "abi_key.h"

static_assert(sizeof(struct abi_key) == offsetof(struct abi_key, padding) + 7,
              "keys are compared and hashed as bytes");

static uint32_t
counter_order(struct abi_counter counter)
{
   return (uint32_t)counter.buffer << 16 | counter.offset;
}

unsigned
abi_find_counter(const struct abi_counter *list, unsigned count, struct abi_counter counter)
{
   unsigned place = 0;

   while (place < count && counter_order(list[place]) < counter_order(counter))
      place++;
   return place;
}

bool
abi_add_counter(struct abi_counter *list, uint8_t *count, struct abi_counter counter)
{
   unsigned place = abi_find_counter(list, *count, counter);

   if (place < *count && counter_order(list[place]) == counter_order(counter))
      return true;
   if (*count == ABI_MAX_COUNTERS)
      return false;

   memmove(list + place + 1, list + place, (*count - place) * sizeof(*list));
   list[place] = counter;
   ++*count;
   return true;
}

/* Stages that use the same counter share its place in the GDS. */
static void
place_counters(const struct abi_pipeline *pipeline, const struct abi_interface *shader,
               struct abi_key *key)
{
   struct abi_counter all[ABI_MAX_COUNTERS];
   uint8_t count = 0;

   for (unsigned stage = 0; stage < ARRAY_SIZE(pipeline->stages); stage++) {
      const struct abi_interface *other = pipeline->stages[stage];

      for (unsigned i = 0; other && i < other->num_counters; i++)
         abi_add_counter(all, &count, other->counters[i]);
   }
   for (unsigned i = 0; i < shader->num_counters; i++) {
      unsigned place = abi_find_counter(all, count, shader->counters[i]);

      key->counter_slots[i] = MIN2(place, ABI_MAX_COUNTERS - 1);
   }
}

static struct abi_layout
patch_layout(const struct abi_interface *control, const struct abi_interface *evaluation)
{
   struct abi_layout layout = {0, ABI_PATCH_LEVELS};

   if (control) {
      layout.vertex |= control->outputs.vertex;
      layout.patch |= control->outputs.patch;
   }
   if (evaluation) {
      layout.vertex |= evaluation->inputs.vertex;
      layout.patch |= control ? evaluation->inputs.patch : 0;
   }
   return layout;
}

static unsigned
input_vertices_base(const struct abi_interface *control, const struct abi_interface *evaluation)
{
   struct abi_layout layout = patch_layout(control, evaluation);

   return abi_slots_size(layout.patch) +
          (control ? control->vertices_out * abi_slots_size(layout.vertex) : 0);
}

static void
keep_live(const struct abi_interface *shader, const struct abi_interface *consumer,
          struct abi_key *key)
{
   for (unsigned chan = 0; chan < 4; chan++) {
      key->live.slots[chan] =
         shader->writes.slots[chan] & (consumer ? consumer->reads.slots[chan] : UINT64_MAX);
   }
}

static void
key_for_export(const struct abi_pipeline *pipeline, const struct abi_interface *shader,
               struct abi_key *key)
{
   const struct abi_interface *fragment = pipeline->stages[PIPE_SHADER_FRAGMENT];

   keep_live(shader, fragment, key);
   if (shader->outputs.vertex & VARYING_BIT_CLIP_VERTEX)
      key->clip_planes = util_last_bit(pipeline->clip_planes);
   key->no_point_size = pipeline->no_points && shader->stage == PIPE_SHADER_VERTEX &&
                        !shader->linked && shader->outputs.vertex & VARYING_BIT_PSIZ;
   key->export_primitive_id = shader->stage != PIPE_SHADER_GEOMETRY && fragment &&
                              fragment->inputs.vertex & VARYING_BIT_PRIMITIVE_ID;
}

static void
key_for_memory(const struct abi_interface *shader, const struct abi_interface *consumer,
               enum abi_target target, struct abi_key *key)
{
   key->target = target;
   key->outputs.vertex = consumer ? consumer->inputs.vertex : shader->outputs.vertex;
   keep_live(shader, consumer, key);
}

/* For a vertex or evaluation shader that no tessellation follows. */
static void
key_for_last_vertices(const struct abi_pipeline *pipeline, const struct abi_interface *shader,
                      struct abi_key *key)
{
   const struct abi_interface *geometry = pipeline->stages[PIPE_SHADER_GEOMETRY];

   if (geometry ||
       (!pipeline->stages[PIPE_SHADER_FRAGMENT] && shader->next_stage == PIPE_SHADER_GEOMETRY))
      key_for_memory(shader, geometry, ABI_TARGET_RING, key);
   else
      key_for_export(pipeline, shader, key);
}

static void
key_for_rats(const struct abi_pipeline *pipeline, const struct abi_interface *shader,
             struct abi_key *key)
{
   if (shader->stage == PIPE_SHADER_FRAGMENT)
      key->first_rat = pipeline->color_buffers + pipeline->dual_source;
   if (shader->uses_buffers)
      key->first_buffer = util_last_bit(pipeline->bound_images);
   if (shader->queries_image_layers)
      key->first_image_constant = pipeline->bound_views;
   key->unbound_images = shader->images & ~pipeline->bound_images;
}

static unsigned
find_unit_q(const struct abi_pipeline *pipeline, unsigned texcoords)
{
   const struct abi_interface *vertex = pipeline->stages[PIPE_SHADER_VERTEX];
   unsigned mask = 0;

   if (!vertex || pipeline->stages[PIPE_SHADER_TESS_EVAL] || pipeline->stages[PIPE_SHADER_GEOMETRY])
      return 0;

   /* A bit for each enum abi_q_source. */
   uint64_t ones = (uint64_t)pipeline->unit_w_attributes << ABI_Q_ATTRIBUTE | 1 << ABI_Q_ONE;

   u_foreach_bit (i, texcoords)
      mask |= (ones >> vertex->q_sources[i] & 1) << i;
   return mask;
}

static void
key_for_fragment(const struct vliw_chip *chip, const struct abi_pipeline *pipeline,
                 const struct abi_interface *shader, struct abi_key *key)
{
   bool dual_source = pipeline->dual_source && pipeline->color_buffers == 1;
   /* R600's colour back end repeats a colour itself. */
   bool repeat = shader->broadcasts_color && shader->colors && chip->level > R600 && !dual_source;
   unsigned targets = MAX2(pipeline->color_buffers, 1) + dual_source;

   key->color_exports = repeat ? targets : MIN2(shader->colors, targets);
   if (shader->projected && !shader->linked)
      key->unit_q = find_unit_q(pipeline, shader->projected);
   key->alpha_to_one = pipeline->alpha_to_one && shader->colors;
   key->single_sample = pipeline->single_sample && shader->reads_sample_mask;
}

static void
key_for_control(const struct abi_interface *shader, const struct abi_interface *evaluation,
                struct abi_key *key)
{
   key->tess_primitive = evaluation ? evaluation->tess_primitive : MESA_PRIM_TRIANGLES;
   key->outputs = patch_layout(shader, shader->vertices_out ? evaluation : NULL);
   key->lds_base = shader->vertices_out ? input_vertices_base(shader, evaluation) : 0;
}

void
abi_make_key(const struct vliw_chip *chip, const struct abi_pipeline *pipeline,
             const struct abi_interface *shader, struct abi_key *key)
{
   const struct abi_interface *control = pipeline->stages[PIPE_SHADER_TESS_CTRL];
   const struct abi_interface *evaluation = pipeline->stages[PIPE_SHADER_TESS_EVAL];

   memset(key, 0, sizeof(*key));
   if (shader->num_counters)
      place_counters(pipeline, shader, key);
   if (shader->images || shader->uses_buffers)
      key_for_rats(pipeline, shader, key);

   switch (shader->stage) {
   case PIPE_SHADER_VERTEX:
      if (control || evaluation) {
         key_for_memory(shader, control ? control : evaluation, ABI_TARGET_LDS, key);
         key->lds_base = input_vertices_base(control, evaluation);
      } else {
         key_for_last_vertices(pipeline, shader, key);
      }
      break;
   case PIPE_SHADER_TESS_CTRL:
      key_for_control(shader, evaluation, key);
      break;
   case PIPE_SHADER_TESS_EVAL:
      key->inputs = patch_layout(control, shader);
      key_for_last_vertices(pipeline, shader, key);
      break;
   case PIPE_SHADER_GEOMETRY:
      key->strip_adjacency = pipeline->strip_adjacency && shader->reads_adjacent_triangles;
      key_for_export(pipeline, shader, key);
      break;
   case PIPE_SHADER_FRAGMENT:
      key_for_fragment(chip, pipeline, shader, key);
      break;
   default:
      break;
   }
}

void
abi_guess_state(struct abi_pipeline *pipeline)
{
   const struct abi_interface *compute = pipeline->stages[PIPE_SHADER_COMPUTE];
   const struct abi_interface *last = compute ? compute : pipeline->stages[PIPE_SHADER_FRAGMENT];

   if (last) {
      pipeline->color_buffers = last->colors;
      pipeline->bound_images = last->images;
      pipeline->bound_views = last->views;
   }
}
