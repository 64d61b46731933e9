/* SPDX-License-Identifier: MIT */

/* Depth and stencil tests, a quad and a sample at a time, with the quad's pixels in one vector.
 *
 * Depth buffers are always tiled, so a quad that has one pixel inside has all four. Memory always
 * holds the values themselves by the time they are tested: HTILE only marks cleared tiles.
 */

#include "sim_target.h"

typedef int32_t ivec4 __attribute__((vector_size(16)));
typedef int64_t lvec2 __attribute__((vector_size(16)));
typedef float vec4 __attribute__((vector_size(16)));
typedef double dvec4 __attribute__((vector_size(32)));

#define MAX_DEPTH_16 0xffff
#define MAX_DEPTH_24 0xffffff
#define MAX_STENCIL  0xff

/* The first bytes of a quad's four elements. */
struct quad_memory {
   uint8_t *top, *bottom;
   unsigned step;
};

static ALWAYS_INLINE ivec4
splat(int32_t value)
{
   return (ivec4){value, value, value, value};
}

static ALWAYS_INLINE ivec4
pick(ivec4 mask, ivec4 if_set, ivec4 if_clear)
{
   return (if_set & mask) | (if_clear & ~mask);
}

static ALWAYS_INLINE ivec4
compare(unsigned func, ivec4 a, ivec4 b)
{
   return ((a < b) & splat(-(func & 1))) | ((a == b) & splat(-(func >> 1 & 1))) |
          ((a > b) & splat(-(func >> 2 & 1)));
}

static ALWAYS_INLINE struct quad_memory
locate(const struct sim_plane *plane, const struct sim_quad *quad, unsigned sample)
{
   uint8_t *top = plane->data + sim_plane_offset(plane, quad->x, quad->y, quad->layer) +
                  sample * sim_plane_sample_step(plane);
   sim_prefetch_row(plane, top);
   return (struct quad_memory){top, top + sim_plane_row_step(plane), plane->bytes};
}

static ALWAYS_INLINE int32_t
load_value(const uint8_t *element, unsigned bytes)
{
   int32_t value = 0;
   memcpy(&value, element, bytes);
   return value;
}

static ALWAYS_INLINE ivec4
load_quad(struct quad_memory at, unsigned bytes)
{
   if (at.step == sizeof(int32_t) && bytes == sizeof(int32_t)) {
      int64_t top, bottom;
      memcpy(&top, at.top, sizeof(top));
      memcpy(&bottom, at.bottom, sizeof(bottom));
      return (ivec4)(lvec2){top, bottom};
   }
   return (ivec4){load_value(at.top, bytes), load_value(at.top + at.step, bytes),
                  load_value(at.bottom, bytes), load_value(at.bottom + at.step, bytes)};
}

static ALWAYS_INLINE void
store_quad(struct quad_memory at, unsigned bytes, ivec4 values)
{
   if (at.step == sizeof(int32_t) && bytes == sizeof(int32_t)) {
      const int64_t top = ((lvec2)values)[0], bottom = ((lvec2)values)[1];
      memcpy(at.top, &top, sizeof(top));
      memcpy(at.bottom, &bottom, sizeof(bottom));
      return;
   }

   const int32_t value[4] = {values[0], values[1], values[2], values[3]};
   memcpy(at.top, &value[0], bytes);
   memcpy(at.top + at.step, &value[1], bytes);
   memcpy(at.bottom, &value[2], bytes);
   memcpy(at.bottom + at.step, &value[3], bytes);
}

static ALWAYS_INLINE unsigned
depth_bytes(enum sim_depth_format format)
{
   return format == SIM_DEPTH_16 ? 2 : 4;
}

/* The bits of an element that hold depth, which for UNORM formats is also the value of 1.0. */
static ALWAYS_INLINE int32_t
depth_mask(enum sim_depth_format format)
{
   return format == SIM_DEPTH_16 ? MAX_DEPTH_16 : format == SIM_DEPTH_24 ? MAX_DEPTH_24 : ~0;
}

static ALWAYS_INLINE ivec4
encode_depth(enum sim_depth_format format, vec4 z, const float range[2])
{
   z = (vec4)pick(z > range[0], (ivec4)z, splat(fui(range[0])));
   z = (vec4)pick(z < range[1], (ivec4)z, splat(fui(range[1])));
   if (format == SIM_DEPTH_FLOAT)
      return (ivec4)(z + 0.0f);
   return __builtin_convertvector(
      __builtin_convertvector(z, dvec4) * (double)depth_mask(format) + 0.5, ivec4);
}

/* Integers that are ordered as the stored depths are. */
static ALWAYS_INLINE ivec4
depth_order(enum sim_depth_format format, ivec4 stored)
{
   if (format == SIM_DEPTH_FLOAT)
      return pick(stored < 0, -(stored & INT32_MAX), stored);
   return stored & depth_mask(format);
}

static ALWAYS_INLINE ivec4
stencil_op(enum sim_stencil_op op, ivec4 old, ivec4 reference)
{
   switch (op) {
   case SIM_STENCIL_ZERO:
      return splat(0);
   case SIM_STENCIL_REPLACE:
      return reference;
   case SIM_STENCIL_INCREMENT:
      return old + ((old < MAX_STENCIL) & 1);
   case SIM_STENCIL_DECREMENT:
      return old - ((old > 0) & 1);
   case SIM_STENCIL_INVERT:
      return ~old;
   case SIM_STENCIL_INCREMENT_WRAP:
      return old + 1;
   case SIM_STENCIL_DECREMENT_WRAP:
      return old - 1;
   default:
      return old;
   }
}

/* Updates the stencil of the covered pixels, and returns which pass its test. */
static ALWAYS_INLINE ivec4
test_stencil(const struct sim_stencil_face *face, struct quad_memory at, ivec4 reference,
             ivec4 covered, ivec4 depth_pass)
{
   const ivec4 old = load_quad(at, 1);
   const ivec4 pass = compare(face->compare, reference & face->mask, old & face->mask);

   if (face->write_mask && (face->fail || face->depth_fail || face->pass)) {
      const ivec4 passed = pick(depth_pass, stencil_op(face->pass, old, reference),
                                stencil_op(face->depth_fail, old, reference));
      const ivec4 updated = pick(pass, passed, stencil_op(face->fail, old, reference));
      store_quad(at, 1, pick(covered & face->write_mask, updated, old));
   }
   return pass;
}

/* Returns the covered pixels that pass both tests. `format` is NONE without a depth test. */
static ALWAYS_INLINE ivec4
test_sample(const struct sim_depth_target *target, enum sim_depth_format format,
            const struct sim_quad *quad, unsigned sample, vec4 z, ivec4 reference, ivec4 covered)
{
   struct quad_memory at = {0};
   ivec4 pass = covered, old = {0}, depth = {0};

   if (format) {
      at = locate(&target->depth, quad, sample);
      old = load_quad(at, depth_bytes(format));
      depth = encode_depth(format, z, target->range[quad->viewport % SIM_MAX_VIEWPORTS]);
      pass &= compare(target->compare, depth_order(format, depth), depth_order(format, old));
   }

   if (target->stencil_test) {
      pass &= test_stencil(&target->face[quad->back_facing], locate(&target->stencil, quad, sample),
                           reference, covered, pass);
      /* Stencil may share the dword. */
      if (format == SIM_DEPTH_24)
         old = load_quad(at, depth_bytes(format));
   }

   if (format && target->depth_write)
      store_quad(at, depth_bytes(format), pick(pass & depth_mask(format), depth, old));
   return pass;
}

static ALWAYS_INLINE void
test_quads(struct sim_device *dev, const struct sim_depth_target *target,
           enum sim_depth_format format, unsigned samples, struct sim_quad *quads,
           unsigned num_quads, const union sim_vec *depth, const union sim_vec *lane_reference)
{
   const ivec4 first_sample = {1, 1 << 8, 1 << 16, 1 << 24};

   for (unsigned q = 0; q < num_quads; q++) {
      struct sim_quad *quad = &quads[q];
      const uint32_t coverage = sim_quad_coverage(quad);
      if (!coverage)
         continue;
      sim_check_quad(dev, format ? &target->depth : &target->stencil, quad, "depth buffer");

      ivec4 reference = splat(target->face[quad->back_facing].reference), passed = {0};
      vec4 centre;
      memcpy(&centre, depth ? &depth->f[4 * q] : quad->z, sizeof(centre));
      if (lane_reference)
         memcpy(&reference, &lane_reference->i[4 * q], sizeof(reference));

      for (unsigned s = 0; s < samples; s++) {
         const ivec4 bit = first_sample << s;
         vec4 z = centre;
         if (samples > 1 && !depth && target->coverage_samples > 1)
            z +=
               quad->dzdx * target->sample_offset[s][0] + quad->dzdy * target->sample_offset[s][1];
         passed |= bit & test_sample(target, format, quad, s, z, reference & MAX_STENCIL,
                                     (splat(coverage) & bit) != 0);
      }

      const uint64_t halves = ((lvec2)passed)[0] | ((lvec2)passed)[1];
      const uint32_t result = halves | halves >> 32;
      memcpy(quad->coverage, &result, sizeof(result));
   }
}

SIM_VECTORISED void
sim_depth_test(struct sim_device *dev, const struct sim_depth_target *target,
               struct sim_quad *quads, unsigned num_quads, const union sim_vec *depth,
               const union sim_vec *reference)
{
   const enum sim_depth_format format = target->depth_test ? target->format : SIM_DEPTH_NONE;
   const unsigned samples = (format ? &target->depth : &target->stencil)->samples;

   /* The usual case gets a loop of its own, on a copy that stores cannot alias. */
   if (format == SIM_DEPTH_24 && samples == 1 && !depth && !reference) {
      const struct sim_depth_target copy = *target;
      test_quads(dev, &copy, SIM_DEPTH_24, 1, quads, num_quads, NULL, NULL);
   } else if (format || target->stencil_test) {
      test_quads(dev, target, format, samples, quads, num_quads, depth, reference);
   }
}

void
sim_depth_read(struct sim_device *dev, const struct sim_depth_target *target,
               const struct sim_quad *quads, unsigned num_quads, unsigned sample,
               union sim_vec values[2])
{
   memset(values, 0, 2 * sizeof(values[0]));

   for (unsigned q = 0; q < num_quads && target->format; q++) {
      sim_check_quad(dev, &target->depth, &quads[q], "depth buffer");
      const unsigned s = MIN2(sample, target->depth.samples - 1);
      const int32_t mask = depth_mask(target->format);
      ivec4 z = load_quad(locate(&target->depth, &quads[q], s), depth_bytes(target->format)) & mask;

      if (target->format != SIM_DEPTH_FLOAT)
         z = (ivec4)(__builtin_convertvector(z, vec4) / (float)mask);
      memcpy(&values[0].i[4 * q], &z, sizeof(z));

      if (target->stencil.data) {
         const ivec4 stencil = load_quad(locate(&target->stencil, &quads[q], s), 1);
         memcpy(&values[1].i[4 * q], &stencil, sizeof(stencil));
      }
   }
}
