/* SPDX-License-Identifier: MIT */

/* What the passes on SSA form ask about a source. */

#ifndef VLIW_MATCH_H
#define VLIW_MATCH_H

#include "util/u_math.h"

#include "vliw_passes.h"
#include "vliw_uniforms.h"

static inline struct vliw_src
vliw_number(float value)
{
   return vliw_immediate(fui(value));
}

/* The definition of a source, if that is `op` and unmodified. */
static inline struct vliw_instr *
vliw_match(struct vliw_src src, unsigned op)
{
   struct vliw_instr *def = vliw_def(src);

   return vliw_is_plain(def, op) ? def : NULL;
}

/* The same, where its second source is an immediate. */
static inline struct vliw_instr *
vliw_match_immediate(struct vliw_src src, unsigned op)
{
   struct vliw_instr *def = vliw_match(src, op);

   return def && def->src[1].kind == VLIW_SRC_IMMEDIATE ? def : NULL;
}

/* The definition of a source that is at most negated. */
static inline struct vliw_instr *
vliw_signed_def(struct vliw_src src)
{
   return src.reg && !src.abs ? src.reg->def : NULL;
}

static inline bool
vliw_has_one_use(const struct vliw_instr *instr)
{
   return instr && instr->dst[0]->uses == 1;
}

static inline bool
vliw_is_multiply(const struct vliw_instr *instr)
{
   return vliw_is_plain(instr, ALU_OP2_MUL_IEEE) || vliw_is_plain(instr, ALU_OP2_MUL);
}

/* 1.0 or -1.0. */
static inline bool
vliw_is_unit(struct vliw_src src)
{
   return src.kind == VLIW_SRC_IMMEDIATE && (src.value & ~VLIW_FLOAT_SIGN) == VLIW_FLOAT_ONE;
}

/* Multiplying by it never rounds. */
static inline bool
vliw_is_power_of_two(struct vliw_src src)
{
   return src.kind == VLIW_SRC_IMMEDIATE && isnormal(uif(src.value)) &&
          !(src.value & BITFIELD_MASK(23));
}

static inline struct vliw_src
vliw_times_unit(struct vliw_src src, struct vliw_src unit)
{
   return unit.value & VLIW_FLOAT_SIGN ? vliw_neg(src) : src;
}

/* The bits that may be set in it. */
static inline uint32_t
vliw_possible_bits(struct vliw_src src)
{
   if (src.kind == VLIW_SRC_IMMEDIATE)
      return src.value;
   return src.reg && !vliw_has_modifiers(src) ? ~src.reg->known_zeros : ~0u;
}

/* Reads through the moves that define its sources. */
static inline void
vliw_propagate_moves(struct vliw_instr *instr)
{
   vliw_foreach_reg_src (src, instr) {
      const struct vliw_instr *def = src->reg->def;

      if (vliw_is_plain(def, ALU_OP1_MOV) && def->src[0].kind != VLIW_SRC_SPECIAL)
         vliw_replace_src(src, vliw_modified(def->src[0], *src));
   }
}

#endif
