/* SPDX-License-Identifier: MIT */

/* Optimises the interface to a fragment shader: finds what each channel carries
 * and whether it is read, lets the consumer work out what it can for itself, and
 * moves the rest together. Each step is one walk, and none runs to a fixed point.
 */

#include "gtt_varyings.h"

#include "nir_xfb_info.h"

/* How many uses are followed to find out which components of a load matter. */
#define MAX_USES_FOLLOWED 48

enum {
   INTERPOLATION_FLAT = 1,
   INTERPOLATION_PIXEL = 2,
   INTERPOLATION_CENTROID = 4,
   INTERPOLATION_SAMPLE = 6,
   /* Added to those three. */
   INTERPOLATION_LINEAR = 1,
   INTERPOLATION_EXPLICIT = 8,
};

static bool
is_generic(unsigned location)
{
   return location >= VARYING_SLOT_VAR0 && location < VARYING_SLOT_VAR0 + MAX_VARYING;
}

static bool
accesses_generic(const nir_instr *instr, nir_intrinsic_op one, nir_intrinsic_op other)
{
   if (instr->type != nir_instr_type_intrinsic)
      return false;

   const nir_intrinsic_instr *intr = nir_instr_as_intrinsic(instr);
   return (intr->intrinsic == one || intr->intrinsic == other) &&
          is_generic(nir_intrinsic_io_semantics(intr).location);
}

static bool
is_varying_load(const nir_instr *instr)
{
   return accesses_generic(instr, nir_intrinsic_load_input, nir_intrinsic_load_interpolated_input);
}

/* Pins all that an access can reach unless it is a plain one, and says whether it was. */
static bool
is_plain_access(struct gtt_varyings *varyings, nir_intrinsic_instr *intr, bool is_special)
{
   nir_io_semantics semantics = nir_intrinsic_io_semantics(intr);
   const nir_src *offset = nir_get_io_offset_src(intr);

   if (!is_special && nir_src_is_const(*offset) && !nir_src_as_uint(*offset))
      return true;

   varyings->pinned |= BITFIELD64_MASK(semantics.num_slots)
                       << (semantics.location - VARYING_SLOT_VAR0);
   return false;
}

static void
record_store(struct gtt_varyings *varyings, nir_intrinsic_instr *store)
{
   nir_io_semantics semantics = nir_intrinsic_io_semantics(store);

   if (!is_plain_access(varyings, store,
                        store->intrinsic != nir_intrinsic_store_output || semantics.gs_streams))
      return;

   util_dynarray_append(&varyings->stores, nir_intrinsic_instr *, store);
   u_foreach_bit (i, nir_intrinsic_write_mask(store)) {
      struct gtt_varying *varying = &varyings->channels[gtt_varying_of(store) + i];

      varying->value = nir_scalar_resolved(store->src[0].ssa, i);
      varying->block = store->instr.block;
      varying->is_invariant |= semantics.invariant;
      varying->num_stores++;
   }
}

static void
find_stores(struct gtt_varyings *varyings)
{
   const nir_xfb_info *xfb = varyings->producer->xfb_info;

   for (unsigned i = 0; xfb && i < xfb->output_count; i++) {
      if (is_generic(xfb->outputs[i].location))
         varyings->pinned |= BITFIELD_BIT(xfb->outputs[i].location - VARYING_SLOT_VAR0);
   }

   nir_foreach_block (block, nir_shader_get_entrypoint(varyings->producer)) {
      nir_foreach_instr (instr, block) {
         if (accesses_generic(instr, nir_intrinsic_store_output, nir_intrinsic_load_output))
            record_store(varyings, nir_instr_as_intrinsic(instr));
      }
   }
}

static unsigned
interpolation_of(const nir_intrinsic_instr *load)
{
   if (load->intrinsic == nir_intrinsic_load_input)
      return INTERPOLATION_FLAT;

   const nir_intrinsic_instr *barycentric = nir_src_as_intrinsic(load->src[0]);
   unsigned linear = nir_intrinsic_interp_mode(barycentric) == INTERP_MODE_NOPERSPECTIVE
                        ? INTERPOLATION_LINEAR
                        : 0;

   switch (barycentric->intrinsic) {
   case nir_intrinsic_load_barycentric_pixel:
      return INTERPOLATION_PIXEL + linear;
   case nir_intrinsic_load_barycentric_centroid:
      return INTERPOLATION_CENTROID + linear;
   case nir_intrinsic_load_barycentric_sample:
      return INTERPOLATION_SAMPLE + linear;
   default:
      return INTERPOLATION_EXPLICIT;
   }
}

static unsigned components_needed(const nir_def *def, unsigned *budget);

static unsigned
components_needed_by(const nir_alu_instr *alu, const nir_src *use, unsigned *budget)
{
   unsigned index = container_of(use, nir_alu_src, src) - alu->src;
   unsigned places = BITFIELD_MASK(nir_op_infos[alu->op].input_sizes[index]);
   unsigned components = 0;

   if (nir_op_is_vec(alu->op))
      places = components_needed(&alu->def, budget) >> index & 1;
   else if (!places)
      places = components_needed(&alu->def, budget);

   u_foreach_bit (i, places)
      components |= BITFIELD_BIT(alu->src[index].swizzle[i]);
   return components;
}

/* Sees through vector arithmetic of which only a part is used. */
static unsigned
components_needed(const nir_def *def, unsigned *budget)
{
   unsigned all = BITFIELD_MASK(def->num_components);
   unsigned needed = 0;

   nir_foreach_use_including_if (use, def) {
      if (!*budget || nir_src_is_if(use) || nir_src_parent_instr(use)->type != nir_instr_type_alu)
         return all;

      --*budget;
      needed |= components_needed_by(nir_instr_as_alu(nir_src_parent_instr(use)), use, budget);
      if (needed == all)
         break;
   }
   return needed;
}

static void
record_load(struct gtt_varyings *varyings, nir_intrinsic_instr *load)
{
   unsigned interpolation = interpolation_of(load);
   unsigned first = gtt_varying_of(load);
   uint8_t *before = &varyings->interpolation[first / 4];
   unsigned budget = MAX_USES_FOLLOWED;

   if (!is_plain_access(varyings, load,
                        interpolation == INTERPOLATION_EXPLICIT ||
                           (*before && *before != interpolation)))
      return;

   *before = interpolation;
   util_dynarray_append(&varyings->loads, nir_intrinsic_instr *, load);
   u_foreach_bit (i, components_needed(&load->def, &budget))
      varyings->channels[first + i].is_read = true;
}

static void
record_operand(struct gtt_varyings *varyings, nir_def *vector)
{
   struct gtt_operand operand = {0};

   for (unsigned i = 0; i < MIN2(vector->num_components, 4); i++) {
      nir_scalar value = nir_scalar_resolved(vector, i);

      if (is_varying_load(value.def->parent_instr)) {
         unsigned channel =
            gtt_varying_of(nir_instr_as_intrinsic(value.def->parent_instr)) + value.comp;

         varyings->channels[channel].is_operand = true;
         operand.channels[operand.size++] = channel;
      }
   }
   if (operand.size > 1)
      util_dynarray_append(&varyings->operands, struct gtt_operand, operand);
}

static void
record_consumer_instr(struct gtt_varyings *varyings, nir_instr *instr)
{
   if (is_varying_load(instr)) {
      record_load(varyings, nir_instr_as_intrinsic(instr));
   } else if (instr->type == nir_instr_type_tex) {
      nir_tex_instr *tex = nir_instr_as_tex(instr);
      int coordinate = nir_tex_instr_src_index(tex, nir_tex_src_coord);

      if (coordinate >= 0)
         record_operand(varyings, tex->src[coordinate].src.ssa);
   } else if (instr->type == nir_instr_type_intrinsic &&
              nir_instr_as_intrinsic(instr)->intrinsic == nir_intrinsic_store_output) {
      record_operand(varyings, nir_instr_as_intrinsic(instr)->src[0].ssa);
   }
}

static void
find_loads(struct gtt_varyings *varyings)
{
   util_dynarray_clear(&varyings->loads);
   util_dynarray_clear(&varyings->operands);
   for (unsigned i = 0; i < GTT_NUM_VARYINGS; i++)
      varyings->channels[i].is_read = false;

   nir_foreach_block (block, nir_shader_get_entrypoint(varyings->consumer)) {
      nir_foreach_instr (instr, block)
         record_consumer_instr(varyings, instr);
   }
}

/* A copy of a load or store, not yet inserted, for the whole of another slot. */
static nir_intrinsic_instr *
access_for_slot(nir_builder *b, const nir_intrinsic_instr *like, unsigned slot)
{
   nir_intrinsic_instr *intr = nir_intrinsic_instr_create(b->shader, like->intrinsic);
   nir_io_semantics semantics = nir_intrinsic_io_semantics(like);

   for (unsigned i = 0; i < nir_intrinsic_infos[like->intrinsic].num_srcs; i++)
      intr->src[i] = nir_src_for_ssa(like->src[i].ssa);
   memcpy(intr->const_index, like->const_index, sizeof(intr->const_index));

   semantics.location = VARYING_SLOT_VAR0 + slot;
   semantics.num_slots = 1;
   nir_intrinsic_set_io_semantics(intr, semantics);
   nir_intrinsic_set_component(intr, 0);
   intr->num_components = 4;
   return intr;
}

nir_scalar
gtt_load_varying(nir_builder *b, const nir_intrinsic_instr *like, unsigned channel,
                 nir_def **loaded)
{
   if (!*loaded ||
       gtt_varying_of(nir_instr_as_intrinsic((*loaded)->parent_instr)) / 4 != channel / 4) {
      nir_intrinsic_instr *load = access_for_slot(b, like, channel / 4);

      nir_def_init(&load->instr, &load->def, 4, 32);
      nir_builder_instr_insert(b, &load->instr);
      *loaded = &load->def;
   }
   return nir_get_scalar(*loaded, channel % 4);
}

/* Whether the channels that matter of an access stay where they are. */
static bool
stays(const struct gtt_varyings *varyings, const uint8_t *places, unsigned first, unsigned mask)
{
   if (varyings->pinned & BITFIELD_BIT(first / 4))
      return true;

   u_foreach_bit (i, mask) {
      if (!varyings->channels[first + i].is_read || places[first + i] != first + i)
         return false;
   }
   return true;
}

static void
move_load(const struct gtt_varyings *varyings, const uint8_t *places, nir_intrinsic_instr *load)
{
   nir_builder b = nir_builder_at(nir_before_instr(&load->instr));
   unsigned first = gtt_varying_of(load);
   nir_def *loaded = NULL;
   nir_def *zero = NULL;
   nir_scalar components[4];

   for (unsigned i = 0; i < load->num_components; i++) {
      if (varyings->channels[first + i].is_read) {
         components[i] = gtt_load_varying(&b, load, places[first + i], &loaded);
      } else {
         zero = zero ? zero : nir_imm_int(&b, 0);
         components[i] = nir_get_scalar(zero, 0);
      }
   }
   nir_def_replace(&load->def, nir_vec_scalars(&b, components, load->num_components));
}

/* Returns whether a channel was dropped. */
static bool
move_store(const struct gtt_varyings *varyings, const uint8_t *places, nir_intrinsic_instr *store)
{
   nir_builder b = nir_builder_at(nir_before_instr(&store->instr));
   unsigned first = gtt_varying_of(store);
   unsigned left = 0;

   u_foreach_bit (i, nir_intrinsic_write_mask(store))
      left |= varyings->channels[first + i].is_read << i;

   bool dropped = left != nir_intrinsic_write_mask(store);
   while (left) {
      unsigned slot = places[first + ffs(left) - 1] / 4;
      nir_intrinsic_instr *moved = access_for_slot(&b, store, slot);
      unsigned swizzle[4] = {0};
      unsigned mask = 0;

      u_foreach_bit (i, left) {
         if (places[first + i] / 4 == slot) {
            swizzle[places[first + i] % 4] = i;
            mask |= BITFIELD_BIT(places[first + i] % 4);
            left &= ~BITFIELD_BIT(i);
         }
      }
      moved->src[0] = nir_src_for_ssa(nir_swizzle(&b, store->src[0].ssa, swizzle, 4));
      nir_intrinsic_set_write_mask(moved, mask);
      nir_builder_instr_insert(&b, &moved->instr);
   }
   nir_instr_remove(&store->instr);
   return dropped;
}

static void
finish_moving(nir_shader *nir, bool has_dead_code)
{
   nir_metadata_preserve(nir_shader_get_entrypoint(nir), nir_metadata_control_flow);
   if (has_dead_code)
      gtt_nir_optimize(nir);
   nir_recompute_io_bases(nir, nir_var_shader_in | nir_var_shader_out);
}

static void
move_varyings(const struct gtt_varyings *varyings, const uint8_t *places, bool consumer_changed)
{
   bool producer_changed = false;
   bool dropped = false;

   util_dynarray_foreach (&varyings->loads, nir_intrinsic_instr *, load) {
      if (!stays(varyings, places, gtt_varying_of(*load), BITFIELD_MASK((*load)->num_components))) {
         move_load(varyings, places, *load);
         consumer_changed = true;
      }
   }
   util_dynarray_foreach (&varyings->stores, nir_intrinsic_instr *, store) {
      if (!stays(varyings, places, gtt_varying_of(*store), nir_intrinsic_write_mask(*store))) {
         dropped |= move_store(varyings, places, *store);
         producer_changed = true;
      }
   }

   if (consumer_changed)
      finish_moving(varyings->consumer, false);
   if (producer_changed)
      finish_moving(varyings->producer, dropped);
}

void
glsl_to_tgsi_link_varyings(nir_shader *producer, nir_shader *consumer,
                           unsigned max_uniform_components)
{
   if (consumer->info.stage != MESA_SHADER_FRAGMENT ||
       producer->info.stage == MESA_SHADER_TESS_CTRL)
      return;

   struct gtt_varyings varyings = {.producer = producer, .consumer = consumer};
   uint8_t places[GTT_NUM_VARYINGS];

   find_stores(&varyings);
   find_loads(&varyings);

   bool propagated = gtt_propagate_varyings(&varyings, max_uniform_components);
   if (propagated) {
      gtt_nir_optimize(consumer);
      find_loads(&varyings);
   }
   gtt_pack_varyings(&varyings, places);
   move_varyings(&varyings, places, propagated);

   util_dynarray_fini(&varyings.stores);
   util_dynarray_fini(&varyings.loads);
   util_dynarray_fini(&varyings.operands);
}
