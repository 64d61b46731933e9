/* SPDX-License-Identifier: MIT */

/* Lays the varyings out in few slots, each filled from x upwards, so that few are
 * exported and few pairs of channels interpolated.
 *
 * A fetch or an export reads one register. So channels form a bundle, which stays
 * in one slot, if they go straight into the same one in the consumer, or come
 * straight from the same attribute. The largest bundles are placed first.
 */

#include "gtt_varyings.h"

#define NO_ATTRIBUTE 0

struct bundle {
   uint8_t size; /* zero unless this channel leads it */
   uint8_t attribute;
   uint8_t members[4];
};

struct slot {
   uint8_t size;
   uint8_t interpolation;
   uint8_t attribute;
};

struct pack {
   const struct gtt_varyings *varyings;
   struct bundle bundles[GTT_NUM_VARYINGS];
   uint8_t leaders[GTT_NUM_VARYINGS];
   struct slot slots[MAX_VARYING];
};

/* The attribute, plus one, that a channel is a copy of. */
static unsigned
attribute_of(const struct gtt_varyings *varyings, unsigned channel)
{
   nir_scalar value = varyings->channels[channel].value;

   if (varyings->producer->info.stage != MESA_SHADER_VERTEX || !value.def ||
       !nir_scalar_is_intrinsic(value) || nir_scalar_intrinsic_op(value) != nir_intrinsic_load_input)
      return NO_ATTRIBUTE;
   return nir_intrinsic_io_semantics(nir_instr_as_intrinsic(value.def->parent_instr)).location + 1;
}

static void
join(struct pack *state, unsigned one, unsigned other)
{
   unsigned leader = MIN2(state->leaders[one], state->leaders[other]);
   struct bundle *kept = &state->bundles[leader];
   struct bundle *added = &state->bundles[MAX2(state->leaders[one], state->leaders[other])];

   if (kept == added || kept->size + added->size > 4 ||
       state->varyings->interpolation[one / 4] != state->varyings->interpolation[other / 4])
      return;

   for (unsigned i = 0; i < added->size; i++) {
      kept->members[kept->size++] = added->members[i];
      state->leaders[added->members[i]] = leader;
   }
   kept->attribute = kept->attribute ? kept->attribute : added->attribute;
   added->size = 0;
}

static void
join_components(struct pack *state, nir_def *vector)
{
   int first = -1;

   for (unsigned i = 0; i < vector->num_components; i++) {
      nir_scalar value = nir_scalar_resolved(vector, i);

      if (!gtt_is_varying_load(value.def->parent_instr))
         continue;

      unsigned channel = gtt_varying_of(nir_instr_as_intrinsic(value.def->parent_instr)) + value.comp;
      if (!gtt_varying_is_movable(state->varyings, channel))
         continue;
      if (first < 0)
         first = channel;
      join(state, first, channel);
   }
}

static void
join_by_use(struct pack *state)
{
   nir_foreach_block (block, nir_shader_get_entrypoint(state->varyings->consumer)) {
      nir_foreach_instr (instr, block) {
         if (instr->type == nir_instr_type_tex) {
            nir_tex_instr *tex = nir_instr_as_tex(instr);
            int coordinate = nir_tex_instr_src_index(tex, nir_tex_src_coord);

            if (coordinate >= 0)
               join_components(state, tex->src[coordinate].src.ssa);
         } else if (instr->type == nir_instr_type_intrinsic &&
                    nir_instr_as_intrinsic(instr)->intrinsic == nir_intrinsic_store_output) {
            join_components(state, nir_instr_as_intrinsic(instr)->src[0].ssa);
         }
      }
   }
}

static void
join_by_attribute(struct pack *state)
{
   uint8_t firsts[VERT_ATTRIB_MAX + 1] = {0}; /* channels plus one */

   for (unsigned i = 0; i < GTT_NUM_VARYINGS; i++) {
      unsigned attribute =
         gtt_varying_is_movable(state->varyings, i) ? attribute_of(state->varyings, i) : 0;

      if (attribute && firsts[attribute])
         join(state, firsts[attribute] - 1, i);
      else
         firsts[attribute] = i + 1;
   }
}

/* Higher is better, and zero means that it does not fit. */
static unsigned
rate_slot(const struct slot *slot, const struct bundle *bundle, unsigned interpolation)
{
   if (!slot->size)
      return 2;
   if (slot->interpolation != interpolation || slot->size + bundle->size > 4)
      return 0;

   bool completes_pair = slot->size % 2 && bundle->size % 2;
   bool needs_copies = slot->attribute && bundle->attribute && slot->attribute != bundle->attribute;

   if (needs_copies)
      return completes_pair ? 3 : 1;
   return completes_pair ? 6 : 4;
}

static bool
place_bundle(struct pack *state, const struct bundle *bundle, unsigned num_slots, uint8_t *places)
{
   unsigned interpolation = state->varyings->interpolation[bundle->members[0] / 4];
   unsigned best = 0, best_rating = 0;

   u_foreach_bit (i, ~state->varyings->pinned & BITFIELD_MASK(num_slots)) {
      unsigned rating = rate_slot(&state->slots[i], bundle, interpolation);

      if (rating > best_rating) {
         best = i;
         best_rating = rating;
      }
   }
   if (!best_rating)
      return false;

   struct slot *slot = &state->slots[best];
   slot->interpolation = interpolation;
   slot->attribute = slot->attribute ? slot->attribute : bundle->attribute;
   for (unsigned i = 0; i < bundle->size; i++)
      places[bundle->members[i]] = 4 * best + slot->size++;
   return true;
}

static bool
place_bundles(struct pack *state, unsigned num_slots, uint8_t *places)
{
   for (unsigned size = 4; size; size--) {
      for (unsigned i = 0; i < 4 * num_slots; i++) {
         if (state->bundles[i].size == size &&
             !place_bundle(state, &state->bundles[i], num_slots, places))
            return false;
      }
   }
   return true;
}

void
gtt_pack_varyings(const struct gtt_varyings *varyings, uint8_t places[GTT_NUM_VARYINGS])
{
   struct pack state = {.varyings = varyings};
   /* Half of the slots are safe to spread over, whatever built-in varyings there are. */
   unsigned num_slots = MAX_VARYING / 2;

   for (unsigned i = 0; i < GTT_NUM_VARYINGS; i++) {
      if (gtt_varying_is_movable(varyings, i)) {
         state.bundles[i] = (struct bundle){1, attribute_of(varyings, i), {i}};
         state.leaders[i] = i;
         num_slots = MAX2(num_slots, i / 4 + 1);
      }
   }
   join_by_use(&state);
   join_by_attribute(&state);

   if (!place_bundles(&state, num_slots, places)) {
      for (unsigned i = 0; i < GTT_NUM_VARYINGS; i++)
         places[i] = i;
   }
}
