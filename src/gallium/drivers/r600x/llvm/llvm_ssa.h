/* SPDX-License-Identifier: MIT */

/* What the translator knows of a shader before it builds any IR: the
 * definition that each operand channel reads, which definitions matter, the
 * type of each phi, and the ifs and loops that will not stay control flow.
 * Building IR is then one walk that fills in a value for each live definition.
 */

#ifndef LLVM_SSA_H
#define LLVM_SSA_H

#include "r600x_llvm.h"

/* Definition 0 is what an unwritten register holds. Edge 0 stands for none. */
#define SSA_UNDEFINED 0
#define SSA_NO_EDGE   0
#define SSA_NO_INSTR  UINT32_MAX

enum ssa_kind {
   SSA_NOTHING,
   SSA_RESULT, /* a channel of instruction `owner` */
   SSA_PHI,    /* of merge `owner` */
   SSA_PICK,   /* picks[owner] */
};

enum ssa_type {
   SSA_FLOAT,
   SSA_INT,
   SSA_BOOL,
};

struct ssa_def {
   uint8_t kind;
   uint8_t type; /* of a live phi */
   bool live;
   uint32_t owner;
};

/* index == element ? equal : other. Chains of these index an array that is
 * kept in values, and vanish when the index is constant.
 */
struct ssa_pick {
   uint32_t index;
   int32_t element;
   uint32_t equal;
   uint32_t other;
};

/* The definitions in a register's channels, before any swizzle, and in its indices. */
struct ssa_operand {
   uint32_t chan[4];
   uint32_t index;
   uint32_t dimension;
};

/* A way into a merge. It brings refs[first_ref + i] for phi i. */
struct ssa_edge {
   uint32_t instr;
   uint32_t previous;
   uint32_t first_ref;
};

/* The end of an if, or the header or the exit of a loop. */
struct ssa_merge {
   uint32_t instr;
   uint32_t first_phi;
   uint32_t num_phis;
   uint32_t last_edge;
   /* From the then and else sides, or from the entry and the end of the loop. */
   uint32_t edges[2];
};

struct ssa_instr {
   /* The innermost IF or BGNLOOP around it. */
   uint32_t parent;
   /* The sources, then the destination, then a texel offset or a vertex count. */
   uint32_t first_operand;
   /* The picks that feed it, four results, and the picks that store them. */
   uint32_t first_def;
   uint32_t result;
   uint32_t end_def;
   union {
      uint32_t merge;   /* of IF; of BGNLOOP its header, with its exit next */
      uint32_t edge;    /* of BRK and CONT */
      uint32_t outputs; /* of EMIT and END: in refs, four for each output */
   };
   bool live;
   uint8_t live_mask;

   /* An IF becomes selects. A loop is unrolled, and leaves in pass `trips`, from 0. */
   bool flatten;
   bool then_is_empty;
   bool unroll;
   uint16_t trips;
};

/* A range of temporaries that is indexed. */
struct ssa_array {
   struct r600x_tgsi_range range;
   /* The family holds it. Otherwise its elements are ordinary values. */
   bool in_memory;
};

struct ssa {
   const struct r600x_tgsi *shader;

   struct ssa_instr *instrs;
   struct ssa_operand *operands;
   struct ssa_def *defs;
   struct ssa_pick *picks;
   struct ssa_merge *merges;
   struct ssa_edge *edges;
   uint32_t *refs;
   unsigned num_defs;
   unsigned max_phis; /* of one merge */
   bool has_live_phis;

   struct ssa_array *arrays;
   unsigned num_arrays;
   /* For each temporary, its array or NULL. NULL itself if there are no arrays. */
   struct ssa_array **array_of;
};

/* The instructions of one side of an if, or of a loop. */
struct ssa_span {
   unsigned begin, end;
};

/* Runs all the steps below. */
struct ssa *ssa_analyse(void *mem_ctx, const struct r600x_tgsi *shader,
                        const struct r600x_llvm_alu *limits);

void ssa_build(struct ssa *ssa);
void ssa_mark_live(struct ssa *ssa);
void ssa_infer_types(struct ssa *ssa);

/* The passes that a loop makes before the one in which it leaves, or -1 if
 * that is unknown or over `limit`.
 */
int ssa_count_trips(const struct ssa *ssa, unsigned loop, unsigned limit);

/* Whether `def` is a constant once the loops marked so are unrolled. */
bool ssa_becomes_constant(const struct ssa *ssa, uint32_t def);

/* The array that holds an operand, or NULL. */
struct ssa_array *ssa_find_array(const struct ssa *ssa, const struct tgsi_full_src_register *reg);

/* Whether the operand's channels are definitions. */
bool ssa_tracks(const struct ssa *ssa, const struct tgsi_full_src_register *reg);

static inline struct ssa_span
ssa_first_span(const struct ssa *ssa, unsigned opener)
{
   return (struct ssa_span){opener + 1, ssa->shader->closer[opener]};
}

/* It ends at the ENDIF, and is empty where there is no ELSE. */
static inline struct ssa_span
ssa_else_span(const struct ssa *ssa, unsigned opener)
{
   const unsigned middle = ssa->shader->closer[opener];

   if (ssa->shader->instructions[middle].Instruction.Opcode == TGSI_OPCODE_ELSE)
      return ssa_first_span(ssa, middle);
   return (struct ssa_span){middle, middle};
}

/* The instruction that follows `index` and all that it encloses. */
static inline unsigned
ssa_next(const struct ssa *ssa, unsigned index)
{
   return ssa->shader->closer[index] ? ssa_else_span(ssa, index).end + 1 : index + 1;
}

static inline const struct ssa_operand *
ssa_operands(const struct ssa *ssa, unsigned index)
{
   return &ssa->operands[ssa->instrs[index].first_operand];
}

/* What `edge` brings for the phi `def`. */
static inline uint32_t
ssa_incoming(const struct ssa *ssa, uint32_t edge, uint32_t def)
{
   return ssa->refs[ssa->edges[edge].first_ref + def - ssa->merges[ssa->defs[def].owner].first_phi];
}

#define ssa_foreach_phi(def, merge)                                                                \
   for (uint32_t def = (merge)->first_phi; def < (merge)->first_phi + (merge)->num_phis; def++)

#define ssa_foreach_edge(edge, ssa, merge)                                                         \
   for (uint32_t edge = (merge)->last_edge; edge; edge = (ssa)->edges[edge].previous)

#endif
