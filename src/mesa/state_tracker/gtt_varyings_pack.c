/* SPDX-License-Identifier: MIT */

/* Lays the varyings out in few slots, each filled from x upwards, so that few are
 * exported and few pairs of channels interpolated.
 *
 * Channels form a bundle, which stays in one slot and so needs no copies, if they
 * are in the same gtt_operand or come straight from the same attribute.
 * The largest bundles are placed first.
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
       !nir_scalar_is_intrinsic(value) ||
       nir_scalar_intrinsic_op(value) != nir_intrinsic_load_input)
      return NO_ATTRIBUTE;
   return nir_intrinsic_io_semantics(nir_instr_as_intrinsic(value.def->parent_instr)).location + 1;
}

static void
join(struct pack *state, unsigned one, unsigned other)
{
   unsigned leader = MIN2(state->leaders[one], state->leaders[other]);
   struct bundle *kept = &state->bundles[leader];
   struct bundle *added = &state->bundles[MAX2(state->leaders[one], state->leaders[other])];

   if (!gtt_varying_is_movable(state->varyings, one) ||
       !gtt_varying_is_movable(state->varyings, other) || kept == added ||
       kept->size + added->size > 4 ||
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
join_by_use(struct pack *state)
{
   util_dynarray_foreach (&state->varyings->operands, struct gtt_operand, operand) {
      for (unsigned i = 1; i < operand->size; i++)
         join(state, operand->channels[i - 1], operand->channels[i]);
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

/* From worst to best. Exporting two attributes in one slot takes copies. */
enum fit {
   FIT_NONE,
   FIT_WITH_COPIES,
   FIT_NEW_SLOT,
   FIT_PAIR_WITH_COPIES,
   FIT_SHARED_SLOT,
   FIT_PAIR,
};

static enum fit
rate_slot(const struct slot *slot, const struct bundle *bundle, unsigned interpolation)
{
   if (!slot->size)
      return FIT_NEW_SLOT;
   if (slot->interpolation != interpolation || slot->size + bundle->size > 4)
      return FIT_NONE;

   bool completes_pair = slot->size % 2 && bundle->size % 2;

   if (slot->attribute && bundle->attribute && slot->attribute != bundle->attribute)
      return completes_pair ? FIT_PAIR_WITH_COPIES : FIT_WITH_COPIES;
   return completes_pair ? FIT_PAIR : FIT_SHARED_SLOT;
}

static bool
place_bundle(struct pack *state, const struct bundle *bundle, unsigned num_slots, uint8_t *places)
{
   unsigned interpolation = state->varyings->interpolation[bundle->members[0] / 4];
   enum fit best_rating = FIT_NONE;
   unsigned best = 0;

   u_foreach_bit (i, ~state->varyings->pinned & BITFIELD_MASK(num_slots)) {
      enum fit rating = rate_slot(&state->slots[i], bundle, interpolation);

      if (rating > best_rating) {
         best = i;
         best_rating = rating;
      }
   }
   if (best_rating == FIT_NONE)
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
