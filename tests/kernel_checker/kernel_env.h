/* SPDX-License-Identifier: MIT */

/* As much of the kernel as the radeon driver's command-stream checkers use. */

#ifndef KERNEL_ENV_H
#define KERNEL_ENV_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#include <radeon_drm.h>

/* Mesa lists the families in the kernel's order, which is all that the checkers rely on. */
#include "amd_family.h"

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;

/* Keeps the first message about a submission. */
void kernel_log(const char *format, ...);

#define DRM_ERROR(...)                 kernel_log(__VA_ARGS__)
#define DRM_INFO(...)                  kernel_log(__VA_ARGS__)
#define pr_err(...)                    kernel_log(__VA_ARGS__)
#define printk(...)                    kernel_log(__VA_ARGS__)
#define dev_err(dev, ...)              kernel_log(__VA_ARGS__)
#define dev_warn(dev, ...)             kernel_log(__VA_ARGS__)
#define dev_warn_once(dev, ...)        kernel_log(__VA_ARGS__)
#define dev_warn_ratelimited(dev, ...) kernel_log(__VA_ARGS__)
#define dev_dbg(dev, ...)              ((void)0)

#define kzalloc(size, flags)      calloc(1, size)
#define kfree(pointer)            free(pointer)
#define fallthrough               ((void)0)
#define BUILD_BUG_ON(wrong)       _Static_assert(!(wrong), #wrong)
#define ARRAY_SIZE(array)         (sizeof(array) / sizeof((array)[0]))
#define unlikely(condition)       (condition)
#define max(a, b)                 ((a) > (b) ? (a) : (b))
#define roundup(value, step)      (((value) + (step) - 1) / (step) * (step))
#define round_up(value, step)     roundup(value, step)
#define ALIGN(value, step)        roundup(value, step)
#define upper_32_bits(value)      ((u32)((u64)(value) >> 32))
#define IS_ALIGNED(value, step)   ((value) % (step) == 0)
#define DIV_ROUND_UP(value, step) (((value) + (step) - 1) / (step))

static inline u64
roundup_pow_of_two(u64 value)
{
   return value <= 1 ? 1 : 2ull << (63 - __builtin_clzll(value - 1));
}

/* There is no display to wait for. */
struct drm_crtc {
   bool enabled;
};

struct radeon_crtc {
   int crtc_id;
};

#define drm_crtc_find(dev, file, id) NULL
#define to_radeon_crtc(crtc)         NULL
#define REG_SET(field, value)        (value)

struct radeon_bo {
   unsigned long size;
};

#define radeon_bo_size(bo) ((bo)->size)

struct radeon_bo_list {
   struct radeon_bo *robj;
   u64 gpu_offset;
   u32 tiling_flags;
};

struct radeon_tiling {
   unsigned tile_config, tiling_npipes, tiling_nbanks, tiling_group_size;
};

struct radeon_device {
   enum radeon_family family;
   union {
      struct radeon_tiling r600, rv770, evergreen, cayman;
   } config;
};

struct radeon_cs_chunk {
   u32 length_dw;
   const u32 *kdata;
};

struct radeon_ib {
   u32 *ptr;
   u32 length_dw;
   int ring;
   bool is_const_ib;
};

enum {
   RADEON_RING_TYPE_GFX_INDEX,
   CAYMAN_RING_TYPE_CP1_INDEX,
   CAYMAN_RING_TYPE_CP2_INDEX,
};

struct radeon_cs_packet {
   unsigned idx, type, reg, opcode, one_reg_wr;
   int count;
};

struct radeon_cs_parser {
   struct radeon_device *rdev;
   enum radeon_family family;
   struct radeon_cs_chunk *chunk_ib, *chunk_relocs;
   struct radeon_ib ib;
   struct radeon_bo_list *relocs;
   unsigned nrelocs, idx, dma_reloc_idx;
   u32 cs_flags;
   void *track;
};

#define radeon_get_ib_value(parser, index) ((parser)->chunk_ib->kdata[index])

int radeon_cs_packet_parse(struct radeon_cs_parser *parser, struct radeon_cs_packet *packet,
                           unsigned index);
bool radeon_cs_packet_next_is_pkt3_nop(struct radeon_cs_parser *parser);
int radeon_cs_packet_next_reloc(struct radeon_cs_parser *parser, struct radeon_bo_list **reloc,
                                int legacy);
int r600_cs_common_vline_parse(struct radeon_cs_parser *parser, u32 *start_end, u32 *status);
void evergreen_tiling_fields(unsigned flags, unsigned *bank_width, unsigned *bank_height,
                             unsigned *aspect, unsigned *split);
bool r600_fmt_is_valid_color(u32 format);
bool r600_fmt_is_valid_texture(u32 format, enum radeon_family family);
int r600_fmt_get_blocksize(u32 format);
int r600_fmt_get_nblocksx(u32 format, u32 width);
int r600_fmt_get_nblocksy(u32 format, u32 height);
unsigned r600_mip_minify(unsigned size, unsigned level);

int r600_cs_parse(struct radeon_cs_parser *parser);
int r600_dma_cs_parse(struct radeon_cs_parser *parser);
int evergreen_cs_parse(struct radeon_cs_parser *parser);
int evergreen_dma_cs_parse(struct radeon_cs_parser *parser);
int si_ib_parse(struct radeon_device *rdev, struct radeon_ib *ib);

#endif
