/* SPDX-License-Identifier: MIT */

/* The generic varyings between a fragment shader and the stage before it, channel
 * by channel. Channel 4 * n + c is component c of VARYING_SLOT_VAR0 + n.
 *
 * A slot is pinned, and left exactly as it is, if it is indexed, captured by
 * transform feedback or interpolated in more than one way. Built-in varyings are
 * left alone too, since the rasteriser may replace, swap or clamp them.
 */

#ifndef GTT_VARYINGS_H
#define GTT_VARYINGS_H

#include "gtt_nir.h"

#include "util/u_dynarray.h"

#define GTT_NUM_VARYINGS (4 * MAX_VARYING)

struct gtt_varying {
   /* What the last store writes, and where. */
   nir_scalar value;
   const nir_block *block;
   unsigned num_stores;
   bool is_invariant;
   bool is_read;
   /* Some gtt_operand has it. */
   bool is_operand;
};

/* Channels that go straight into one fetch or export, which reads them from one register. */
struct gtt_operand {
   unsigned size;
   uint8_t channels[4];
};

struct gtt_varyings {
   nir_shader *producer;
   nir_shader *consumer;
   struct util_dynarray stores; /* nir_intrinsic_instr * */
   struct util_dynarray loads;
   struct util_dynarray operands; /* gtt_operand */
   uint32_t pinned;
   /* By slot. Only channels with the same number can share one; zero means unread. */
   uint8_t interpolation[MAX_VARYING];
   struct gtt_varying channels[GTT_NUM_VARYINGS];
};

/* The channel of the first component of a load or store. */
static inline unsigned
gtt_varying_of(const nir_intrinsic_instr *intr)
{
   return 4 * (nir_intrinsic_io_semantics(intr).location - VARYING_SLOT_VAR0) +
          nir_intrinsic_component(intr);
}

static inline bool
gtt_varying_is_movable(const struct gtt_varyings *varyings, unsigned channel)
{
   return varyings->channels[channel].is_read && !(varyings->pinned & BITFIELD_BIT(channel / 4));
}

/* gtt_varyings.c */

/* Loads a channel, interpolated as in `like`. `loaded` remembers the last slot, or is NULL. */
nir_scalar gtt_load_varying(nir_builder *b, const nir_intrinsic_instr *like, unsigned channel,
                            nir_def **loaded);

/* gtt_varyings_propagate.c. Returns whether the consumer has changed. */
bool gtt_propagate_varyings(struct gtt_varyings *varyings, unsigned max_uniform_components);

/* gtt_varyings_pack.c. Gives each movable channel its new number. */
void gtt_pack_varyings(const struct gtt_varyings *varyings, uint8_t places[GTT_NUM_VARYINGS]);

#endif
