/* SPDX-License-Identifier: MIT */

/* The VLIW IR.
 *
 * A register here is one 32-bit lane. The IR is in SSA form until
 * vliw_lower_phis(). The scheduler then gives each register a channel and turns
 * each block's instructions into clauses, and the allocator adds the GPR.
 *
 * The special registers (AR, the CF index, the predicate, PV/PS and the LDS
 * queue) are not registers of the IR: the scheduler loads and reads them on
 * behalf of the instruction that needs them.
 */

#ifndef VLIW_IR_H
#define VLIW_IR_H

#include "util/bitscan.h"
#include "util/compiler.h"
#include "util/list.h"
#include "util/ralloc.h"
#include "util/u_dynarray.h"

#include "vliw_compile.h"
#include "vliw_isa.h"

#define VLIW_UNSET (-1)

/* The gaps between instructions in which a register holds a value, inclusive.
 * Gap n lies just before the instruction or group at position n.
 */
struct vliw_range {
   struct vliw_range *next;
   uint32_t start, end;
};

/* Registers that must share a GPR, each in a channel of its own. */
struct vliw_pack {
   struct vliw_reg *lanes[4];
   uint8_t count;
   int16_t gpr; /* set early only where the hardware loads the GPR */
};

struct vliw_reg {
   uint32_t index;
   uint32_t uses;          /* in SSA form only */
   uint32_t known_zeros;   /* in SSA form only */
   struct vliw_instr *def; /* in SSA form only; NULL for an input */

   struct vliw_reg *merged_into;
   struct vliw_pack *pack;
   struct vliw_range *ranges;

   int16_t gpr;
   int8_t chan;
   int8_t preferred_chan;
   bool boolean;    /* holds 0 or ~0 */
   uint8_t forward; /* while scheduling, as in struct vliw_src */
};

enum PACKED vliw_src_kind {
   VLIW_SRC_NONE,
   VLIW_SRC_REG,
   VLIW_SRC_IMMEDIATE, /* value: the bits */
   VLIW_SRC_CONSTANT,  /* value: vliw_constant_address() */
   VLIW_SRC_UNIFORM,   /* value: which of the preshader's, in vliw_uniforms.h */
   VLIW_SRC_SPECIAL,   /* value: select * 4 + chan */
   VLIW_SRC_ARRAY,     /* in a slot only: the element that its instruction names */
};

struct vliw_src {
   struct vliw_reg *reg;
   uint32_t value;
   enum vliw_src_kind kind;
   bool neg, abs;
   /* In a slot: one more than the slot of the previous group that it is read from. */
   uint8_t forward;
};

struct vliw_array {
   uint32_t index;
   uint32_t length;
   uint8_t mask; /* channels in use */
   bool in_scratch;
   uint32_t base; /* its first GPR or scratch vector */
   struct vliw_range range;
};

enum PACKED vliw_kind {
   /* These run in ALU clauses. */
   VLIW_ALU,
   VLIW_DOT,         /* sources in pairs; op is the multiply */
   VLIW_BUNDLE,      /* sources slot by slot */
   VLIW_INTERP,      /* sources i and j, none when flat; dst[c] is channel c */
   VLIW_LDS,         /* dst[0] is popped from the queue */
   VLIW_SET_INDEX,   /* loads the CF index register from its source */
   VLIW_ARRAY_READ,  /* source: index */
   VLIW_ARRAY_WRITE, /* sources: index, data */

   /* These have an index, then vectors of four sources; see vliw_vector(). */
   VLIW_FETCH, /* coordinates, horizontal and vertical gradients, offsets */
   VLIW_LOAD,  /* array index */
   VLIW_WRITE, /* data, address */
   VLIW_STORE, /* data, array index */

   VLIW_CONTROL,
   VLIW_PHI,   /* a source for each predecessor, none where undefined */
   VLIW_UNDEF, /* starts a live range and costs nothing */
};

struct vliw_instr {
   struct list_head link;
   struct vliw_block *block;
   struct vliw_reg *dst[4];
   struct vliw_src *src;
   uint32_t num_srcs;
   uint32_t position;
   uint32_t deadline; /* see vliw_timing.h */

   uint16_t op;
   enum vliw_kind kind;
   uint8_t omod;
   bool clamp;
   bool exact;   /* its rounding must not depend on the code around it */
   bool stable;  /* exact only for the sake of a position, so its shape may decide */
   bool crowded; /* see vliw_timing.h */
   bool indexed; /* a fetch or write that adds the CF index register */
   bool mark;    /* for the running pass */

   union {
      struct vliw_fetch *fetch;
      struct vliw_write *write;
      struct vliw_bundle *bundle;
      unsigned param;
      unsigned stream;
      struct {
         struct vliw_array *array;
         uint32_t offset;
         uint8_t chan; /* of an array in registers */
      } element;
   };
};

/* One operation of a scheduled group. */
struct vliw_slot {
   const struct vliw_instr *instr; /* that it serves */
   struct vliw_reg *dst;           /* NULL when nothing is written to a register */
   struct vliw_src src[3];
   uint16_t op;
   uint8_t chan;
   uint8_t bank_swizzle;
   uint8_t omod;
   bool clamp;
   bool writes_array;
};

struct vliw_group {
   struct list_head link;
   struct vliw_slot slots[VLIW_NUM_SLOTS];
   uint8_t mask;
   uint8_t num_literals;
   uint32_t literals[VLIW_MAX_LITERALS];
};

/* The lines of constant buffers that an ALU clause locks. */
struct vliw_kcache {
   uint8_t count;
   struct {
      uint8_t buffer, line, lines;
   } sets[VLIW_MAX_KCACHE_SETS];
};

struct vliw_clause {
   struct list_head link;
   unsigned op; /* CF_OP_ALU, TEX, VTX or GDS, or CF_OP_NOP for one CF instruction */

   struct list_head groups;
   struct vliw_kcache kcache;
   bool kills;
   bool loads_ar;

   struct vliw_instr *instrs[16];
   uint8_t num_instrs;

   unsigned length; /* in ALU slots or fetch instructions */
};

struct vliw_reg_list {
   struct vliw_reg_list *next;
   struct vliw_reg *reg;
};

/* A block that ends in R600X_FLOW_IF has its PRED_SET as the last instruction. */
struct vliw_block {
   uint32_t index;
   enum r600x_jump jump;
   enum r600x_flow next;
   uint32_t depth, loop_depth;
   struct vliw_block *loop;     /* the header of the outermost loop around it */
   struct vliw_block *loop_end; /* of a header: the last block of its loop */

   /* The last block of its side of an if, of its loop, or of the shader. */
   struct vliw_block *last_dominated;

   struct vliw_block *succs[2];
   struct vliw_block **preds;
   uint32_t num_preds;
   uint32_t pred_index; /* its place among the predecessors of succs[0] */

   struct list_head instrs;
   struct list_head clauses;

   struct vliw_reg_list *live_in, *live_out;
   uint32_t start, end; /* its first and last gap */
};

struct vliw_shader {
   const struct vliw_chip *chip;
   const struct vliw_options *options;
   linear_ctx *mem;

   struct vliw_block *blocks;
   unsigned num_blocks;
   struct util_dynarray regs;   /* struct vliw_reg * */
   struct util_dynarray arrays; /* struct vliw_array * */

   struct util_dynarray uniforms; /* struct vliw_uniform * */
   struct set *uniform_set;
   struct util_dynarray uniform_layout; /* uint32_t: the value in each dword of the buffer */

   bool ssa;
   bool scheduled;
   struct vliw_preshader *preshader;
   unsigned preshader_size;
   unsigned num_gprs;
   unsigned scratch_size;
   unsigned spills, fills;
   unsigned min_alu_groups;

   const char *error;
};

#define vliw_foreach_block(block, shader)                                                          \
   for (struct vliw_block *block = (shader)->blocks;                                               \
        block != (shader)->blocks + (shader)->num_blocks; block++)

#define vliw_foreach_block_rev(block, shader)                                                      \
   for (struct vliw_block *block = (shader)->blocks + (shader)->num_blocks;                        \
        block != (shader)->blocks && (block--, true);)

#define vliw_foreach_instr(instr, block)                                                           \
   list_for_each_entry (struct vliw_instr, instr, &(block)->instrs, link)
#define vliw_foreach_instr_safe(instr, block)                                                      \
   list_for_each_entry_safe (struct vliw_instr, instr, &(block)->instrs, link)
#define vliw_foreach_instr_rev(instr, block)                                                       \
   list_for_each_entry_rev (struct vliw_instr, instr, &(block)->instrs, link)
#define vliw_foreach_instr_rev_safe(instr, block)                                                  \
   list_for_each_entry_safe_rev(struct vliw_instr, instr, &(block)->instrs, link)

#define vliw_foreach_src(s, instr)                                                                 \
   for (struct vliw_src *s = (instr)->src; s != (instr)->src + (instr)->num_srcs; s++)

#define vliw_foreach_reg_src(s, instr)                                                             \
   vliw_foreach_src (s, instr)                                                                     \
      if (s->reg)

/* `d` points at each destination that is set. */
#define vliw_foreach_dst(d, instr)                                                                 \
   for (__typeof__(&(instr)->dst[0]) d = (instr)->dst; d != (instr)->dst + 4; d++)                 \
      if (*d)

static inline struct vliw_src
vliw_use(struct vliw_reg *reg)
{
   return (struct vliw_src){.kind = VLIW_SRC_REG, .reg = reg};
}

static inline struct vliw_src
vliw_immediate(uint32_t bits)
{
   return (struct vliw_src){.kind = VLIW_SRC_IMMEDIATE, .value = bits};
}

static inline struct vliw_src
vliw_special(enum vliw_select select, unsigned chan)
{
   return (struct vliw_src){.kind = VLIW_SRC_SPECIAL, .value = select * 4 + chan};
}

/* Until vliw_legalize() an immediate carries no modifiers. */
static inline struct vliw_src
vliw_neg(struct vliw_src src)
{
   if (src.kind == VLIW_SRC_IMMEDIATE)
      src.value ^= VLIW_FLOAT_SIGN;
   else
      src.neg = !src.neg;
   return src;
}

static inline struct vliw_src
vliw_abs(struct vliw_src src)
{
   if (src.kind == VLIW_SRC_IMMEDIATE) {
      src.value &= ~VLIW_FLOAT_SIGN;
   } else {
      src.abs = true;
      src.neg = false;
   }
   return src;
}

/* `src` under the modifiers of `outer`. */
static inline struct vliw_src
vliw_modified(struct vliw_src src, struct vliw_src outer)
{
   src = outer.abs ? vliw_abs(src) : src;
   return outer.neg ? vliw_neg(src) : src;
}

static inline bool
vliw_has_modifiers(struct vliw_src src)
{
   return src.neg || src.abs;
}

static inline bool
vliw_is_immediate(struct vliw_src src, uint32_t bits)
{
   return src.kind == VLIW_SRC_IMMEDIATE && src.value == bits && !src.neg;
}

static inline bool
vliw_same_src(struct vliw_src a, struct vliw_src b)
{
   return a.kind == b.kind && a.reg == b.reg && a.value == b.value && a.neg == b.neg &&
          a.abs == b.abs;
}

static inline bool
vliw_is_alu(const struct vliw_instr *instr, unsigned op)
{
   return instr->kind == VLIW_ALU && instr->op == op;
}

/* The operation `op`, with its result unmodified. */
static inline bool
vliw_is_plain(const struct vliw_instr *instr, unsigned op)
{
   return instr && vliw_is_alu(instr, op) && !instr->clamp && !instr->omod;
}

static inline bool
vliw_same_operation(const struct vliw_instr *a, const struct vliw_instr *b)
{
   return a->kind == b->kind && a->op == b->op && a->num_srcs == b->num_srcs &&
          a->clamp == b->clamp && a->omod == b->omod && a->exact == b->exact &&
          a->stable == b->stable;
}

/* A move that changes no bit of a register. */
static inline bool
vliw_is_copy(const struct vliw_instr *instr)
{
   return vliw_is_plain(instr, ALU_OP1_MOV) && instr->src[0].reg &&
          !vliw_has_modifiers(instr->src[0]);
}

static inline bool
vliw_is_branch(const struct vliw_instr *instr)
{
   return instr->kind == VLIW_ALU && (vliw_op_flags(instr->op) & AF_PRED);
}

static inline bool
vliw_is_export(const struct vliw_instr *instr)
{
   return instr->kind == VLIW_WRITE && instr->write->op == CF_OP_EXPORT;
}

static inline bool
vliw_runs_in_alu(const struct vliw_instr *instr)
{
   return instr->kind <= VLIW_ARRAY_WRITE;
}

static inline bool
vliw_has_vectors(const struct vliw_instr *instr)
{
   return instr->kind >= VLIW_FETCH && instr->kind <= VLIW_STORE;
}

static inline unsigned
vliw_num_vectors(const struct vliw_instr *instr)
{
   return vliw_has_vectors(instr) ? instr->num_srcs / 4 : 0;
}

/* Four sources that the hardware reads from one GPR. */
static inline struct vliw_src *
vliw_vector(const struct vliw_instr *instr, unsigned which)
{
   return &instr->src[1 + 4 * which];
}

static inline bool
vliw_vector_is_empty(const struct vliw_src vector[4])
{
   return !vector[0].kind && !vector[1].kind && !vector[2].kind && !vector[3].kind;
}

/* The instruction that defines a source, if it is read as it stands. */
static inline struct vliw_instr *
vliw_def(struct vliw_src src)
{
   return src.reg && !vliw_has_modifiers(src) ? src.reg->def : NULL;
}

static inline unsigned
vliw_num_regs(const struct vliw_shader *shader)
{
   return util_dynarray_num_elements(&shader->regs, struct vliw_reg *);
}

static inline unsigned
vliw_num_arrays(const struct vliw_shader *shader)
{
   return util_dynarray_num_elements(&shader->arrays, struct vliw_array *);
}

/* The register that `reg` has become one with. */
static inline struct vliw_reg *
vliw_resolve(struct vliw_reg *reg)
{
   while (reg->merged_into) {
      if (reg->merged_into->merged_into)
         reg->merged_into = reg->merged_into->merged_into;
      reg = reg->merged_into;
   }
   return reg;
}

/* New instructions go into `block`, ahead of `before`. */
struct vliw_cursor {
   struct vliw_shader *shader;
   struct vliw_block *block;
   struct list_head *before;
};

static inline struct vliw_cursor
vliw_before(struct vliw_shader *shader, struct vliw_instr *instr)
{
   return (struct vliw_cursor){shader, instr->block, &instr->link};
}

static inline struct vliw_cursor
vliw_after(struct vliw_shader *shader, struct vliw_instr *instr)
{
   return (struct vliw_cursor){shader, instr->block, instr->link.next};
}

static inline struct vliw_cursor
vliw_at_start(struct vliw_shader *shader, struct vliw_block *block)
{
   return (struct vliw_cursor){shader, block, block->instrs.next};
}

/* After all but the block's branch. */
struct vliw_cursor vliw_at_end(struct vliw_shader *shader, struct vliw_block *block);

struct vliw_cursor vliw_after_phis(struct vliw_shader *shader, struct vliw_block *block);

/* vliw_ir.c */
struct vliw_shader *vliw_shader_create(void *mem_ctx, const struct vliw_chip *chip,
                                       const struct vliw_options *options,
                                       const struct r600x_flow_block *flow, unsigned num_blocks);
struct vliw_reg *vliw_new_reg(struct vliw_shader *shader);
struct vliw_array *vliw_new_array(struct vliw_shader *shader, unsigned length);
struct vliw_instr *vliw_insert(struct vliw_cursor at, enum vliw_kind kind, unsigned op,
                               unsigned num_srcs);
struct vliw_reg *vliw_new_dst(struct vliw_shader *shader, struct vliw_instr *instr, unsigned which);
struct vliw_instr *vliw_insert_alu(struct vliw_cursor at, unsigned op, const struct vliw_src *src);
struct vliw_instr *vliw_insert_move(struct vliw_cursor at, struct vliw_reg *dst,
                                    struct vliw_src src);
void vliw_set_src(struct vliw_src *slot, struct vliw_src src);
void vliw_replace_src(struct vliw_src *slot, struct vliw_src src);
void vliw_rewrite(struct vliw_instr *instr, unsigned op, const struct vliw_src *src);
void vliw_take_over(struct vliw_instr *instr, struct vliw_src src);
void vliw_move_instr(struct vliw_cursor at, struct vliw_instr *instr);
void vliw_apply_merges(struct vliw_shader *shader);
bool vliw_has_effect(const struct vliw_instr *instr);
int vliw_dst_chan(const struct vliw_chip *chip, const struct vliw_instr *instr, unsigned which);
bool vliw_vector_is_fixed(const struct vliw_chip *chip, const struct vliw_instr *instr);
unsigned vliw_clause_op(const struct vliw_chip *chip, const struct vliw_instr *instr);
unsigned vliw_fetch_length(const struct vliw_instr *instr);
bool vliw_needs_valid_pixels(const struct vliw_instr *instr);

/* Inserts `op` with these sources and yields its result as a source. */
#define vliw_alu(at, op, ...)                                                                      \
   vliw_use(vliw_insert_alu(at, op, (const struct vliw_src[3]){__VA_ARGS__})->dst[0])

/* Turns an ALU instruction into `op` with these sources. */
#define vliw_become(instr, op, ...) vliw_rewrite(instr, op, (const struct vliw_src[3]){__VA_ARGS__})

#endif
