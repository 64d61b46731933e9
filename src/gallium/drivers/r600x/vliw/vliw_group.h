/* SPDX-License-Identifier: MIT */

/* What may share an ALU group. This is legality alone; the scheduler decides
 * what to try.
 */

#ifndef VLIW_GROUP_H
#define VLIW_GROUP_H

#include "vliw_ir.h"

/* What a group reads through its constant ports. */
struct vliw_ports {
   uint32_t keys[4], uniforms[4];
   uint8_t num_keys, num_uniforms;
};

/* Leaves `ports` unusable when it fails. */
bool vliw_ports_add(const struct vliw_chip *chip, struct vliw_ports *ports, struct vliw_src src);

/* The constants and literals of a group, and the lines of its clause. */
struct vliw_constants {
   struct vliw_ports ports;
   uint32_t literals[VLIW_MAX_LITERALS];
   uint8_t num_literals;
   struct vliw_kcache kcache;
   uint32_t uniform_address; /* where the group's uniforms can go */
};

/* Leaves `constants` unusable when it fails. */
bool vliw_constants_add(const struct vliw_chip *chip, struct vliw_constants *constants,
                        struct vliw_src src);

/* How an operation lies in the slots, given the channel that it writes. */
enum PACKED vliw_shape {
   VLIW_SHAPE_SCALAR, /* that channel's slot, or the trans slot */
   VLIW_SHAPE_CHAIN,  /* `width` slots from that channel up, or else all four */
   VLIW_SHAPE_TRIPLE, /* x, y, z, and w if that is the channel */
   VLIW_SHAPE_FIXED,  /* `slots`, whatever the channel */
};

/* Things that an operation does, of which some exclude others from its group. */
enum vliw_trait {
   VLIW_LOADS_AR = 1 << 0,
   VLIW_USES_AR = 1 << 1,
   VLIW_WRITES_ARRAY = 1 << 2,
   VLIW_USES_LDS = 1 << 3,
   VLIW_KILLS = 1 << 4,
   VLIW_BRANCHES = 1 << 5,
   VLIW_STANDS_ALONE = 1 << 6,
};

/* The GPR lanes that one slot reads. */
struct vliw_reads {
   uint32_t lane[3]; /* any number that tells lanes apart; zero for none */
   uint8_t chan[3];
   uint8_t vector_swizzles, trans_swizzles; /* a bit for each that it may use */
};

/* An instruction, or one step of it, as it asks for a place in a group. */
struct vliw_issue {
   const struct vliw_instr *instr;
   struct vliw_reg *dst;
   const struct vliw_src *src; /* or NULL for `own_src` */
   struct vliw_src own_src;
   uint16_t op;
   uint8_t num_srcs;

   enum vliw_shape shape;
   uint8_t units; /* AF_V and AF_S */
   uint8_t width; /* the fewest slots that it takes */
   uint8_t slots;
   uint8_t traits;
   uint8_t chans;         /* that it may write */
   uint8_t chan_order[4]; /* best first */

   uint8_t num_reads;
   struct vliw_reads reads[4];
};

struct vliw_placement {
   uint8_t chan[VLIW_NUM_SLOTS]; /* all three by issue */
   uint8_t slots[VLIW_NUM_SLOTS];
   uint8_t swizzle[VLIW_NUM_SLOTS][4];
};

struct vliw_packer {
   const struct vliw_chip *chip;
   /* One spare, for the issue on trial. */
   struct vliw_issue issues[VLIW_NUM_SLOTS + 1];
   unsigned count, width;
   unsigned traits;
   int param;
   struct vliw_constants constants;
   struct vliw_placement placement;
};

enum vliw_fit {
   VLIW_FITS,
   VLIW_NO_ROOM,
   VLIW_NO_CONSTANTS,
   VLIW_NO_PORTS,
};

/* vliw_group.c */
extern const uint8_t vliw_trans_cycles[4][3];

void vliw_packer_init(struct vliw_packer *packer, const struct vliw_chip *chip,
                      const struct vliw_kcache *kcache);

/* Where to describe the next issue to try. */
static inline struct vliw_issue *
vliw_packer_next(struct vliw_packer *packer)
{
   return &packer->issues[packer->count];
}

/* Adds that issue if there is any legal arrangement of it with the others. */
enum vliw_fit vliw_packer_try(struct vliw_packer *packer);

/* vliw_issue.c */

/* Instructions that may need two groups in a row: first AR is loaded or the LDS
 * is addressed, then the result is used.
 */
enum vliw_step {
   VLIW_STEP_PREPARE,
   VLIW_STEP_FINISH,
};

/* Fills in all but the channels. */
void vliw_issue_instr(const struct vliw_chip *chip, struct vliw_issue *issue,
                      const struct vliw_instr *instr, enum vliw_step step);

/* The shape, units and width alone, of the last step. */
void vliw_issue_shape(const struct vliw_chip *chip, struct vliw_issue *issue,
                      const struct vliw_instr *instr);

static inline const struct vliw_src *
vliw_issue_srcs(const struct vliw_issue *issue)
{
   return issue->src ? issue->src : &issue->own_src;
}

/* Writes the slots of a finished group. */
void vliw_write_group(const struct vliw_packer *packer, struct vliw_group *group);

#endif
