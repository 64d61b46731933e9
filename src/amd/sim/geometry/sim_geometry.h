/* SPDX-License-Identifier: MIT */

/* Draws and dispatches, up to the rasteriser.
 *
 * Primitives pass from stage to stage as lists of vertex keys. A key says what a vertex shader is
 * to load: an index, a point of a tessellated patch, or a place in the geometry ring. A batch
 * gathers primitives until their distinct keys fill a wave, and then shades and forwards them, so
 * their order is kept.
 *
 *    assembly -> [LS, HS, tessellator] -> [ES batch, GS] -> VS batch -> stream-out, rasteriser
 */

#ifndef SIM_GEOMETRY_H
#define SIM_GEOMETRY_H

#include "util/u_dynarray.h"

#include "sim_pipe.h"

#define SIM_MAX_PATCH_VERTICES 32
#define SIM_MAX_PRIM_VERTICES  6
#define SIM_BATCH_PRIMS        192
#define SIM_BATCH_BUCKETS      256

struct sim_draw {
   uint32_t count, instances;
   const void *indices; /* NULL to count from 0 */
   unsigned index_size;
   uint32_t num_indices; /* later ones read as zero */
};

void sim_draw(struct sim_device *dev, const struct sim_draw *draw);
void sim_dispatch(struct sim_device *dev, const uint32_t groups[3]);

enum sim_prim_flags {
   /* Bits 0 to 2: the edge from that vertex to the next lies inside a quad or polygon. */
   SIM_PRIM_INNER_EDGES = 7,
   SIM_PRIM_FIRST = 1 << 3, /* starts a strip, loop or polygon */
   SIM_PRIM_RECTANGLE = 1 << 4,
};

/* The provoking vertex comes first or last, as PA_SU_SC_MODE_CNTL says. */
struct sim_keyed_prim {
   uint64_t keys[SIM_MAX_PATCH_VERTICES];
   unsigned size;
   unsigned flags;
   uint32_t id;
};

struct sim_batch_prim {
   uint8_t lanes[SIM_MAX_PRIM_VERTICES];
   uint8_t flags;
   uint32_t id;
};

enum sim_key_kind {
   SIM_KEY_INDEX,  /* instance << 32 | index */
   SIM_KEY_DOMAIN, /* patch in its group << 32 | point in domain_points */
   SIM_KEY_RING,   /* stream << 30 | dword in the GS ring */
};

struct sim_batch {
   enum sim_core_stage stage; /* ES or VS */
   enum sim_key_kind kind;
   unsigned stream;
   bool shares_vertices;
   unsigned prim_size, num_prims, num_vertices;
   struct sim_batch_prim prims[SIM_BATCH_PRIMS];
   uint64_t keys[SIM_LANES];
   uint32_t prim_ids[SIM_LANES];
   uint8_t lane_by_hash[SIM_BATCH_BUCKETS]; /* a guess, checked against keys */
};

struct sim_geometry {
   struct sim_device *dev;
   bool provoking_last, tessellates, has_gs;

   struct sim_batch es_batch, vs_batch;

   struct sim_patches *patches;
   struct util_dynarray domain_points; /* float[2] */
   struct util_dynarray emitted[SIM_LANES][SIM_CORE_STREAMS];
};

struct sim_geometry *sim_geometry_create(struct sim_device *dev);

/* sim_assemble.c: cuts a run of vertices into primitives of a VGT_PRIMITIVE_TYPE. */
struct sim_assembler {
   struct sim_geometry *geometry;
   unsigned type, patch_size;
   uint64_t (*key)(const void *data, uint32_t vertex);
   const void *data;
   void (*sink)(struct sim_geometry *geometry, const struct sim_keyed_prim *prim);
   bool feeds_gs;
   uint32_t next_id;
};

void sim_assemble(struct sim_assembler *assembler, uint32_t first, uint32_t count);

/* sim_batch.c */
void sim_batch_begin(struct sim_geometry *geometry);
void sim_batch_add(struct sim_geometry *geometry, struct sim_batch *batch,
                   const struct sim_keyed_prim *prim);
void sim_batch_flush(struct sim_geometry *geometry, struct sim_batch *batch);

/* The first four input channels of the batch's wave, as the VLIW chips order them. */
void sim_batch_inputs(const struct sim_geometry *geometry, const struct sim_batch *batch,
                      union sim_channel inputs[4]);

/* The batch that takes assembled or tessellated primitives. */
static inline struct sim_batch *
sim_first_batch(struct sim_geometry *geometry)
{
   return geometry->has_gs ? &geometry->es_batch : &geometry->vs_batch;
}

/* sim_gs.c. Sizes and offsets are in dwords. */

#define SIM_GS_INPUTS 8

struct sim_gs {
   struct sim_geometry *geometry;
   struct sim_wave *wave; /* NULL on Southern Islands */
   unsigned num_streams, max_vertices, invocations;
   uint32_t es_base, es_item, gs_item;

   /* This many lanes keep their vertices side by side, a dword each. */
   unsigned interleave;
   struct sim_gs_stream {
      uint32_t offset, capacity;
      uint32_t first_key, lane_size, vertex_size;
   } streams[SIM_CORE_STREAMS];
   uint64_t cut[SIM_CORE_STREAMS]; /* lanes whose next vertex starts a strip */
};

/* Runs an ES wave whose inputs are loaded, and the GS on the batch's primitives. */
void sim_gs_run(struct sim_geometry *geometry, struct sim_wave *es);

/* The steps of a GS wave on any chip. `first` counts the threads that ran before it. */
unsigned sim_gs_invocations(const struct sim_device *dev);
void sim_gs_inputs(const struct sim_gs *gs, unsigned first, unsigned count,
                   union sim_channel *const inputs[SIM_GS_INPUTS]);
void sim_gs_emit(void *data, unsigned stream, uint64_t lanes, bool emit, bool cut);
void sim_gs_copy(const struct sim_gs *gs, unsigned lanes);

/* sim_tess.c */

#define SIM_MAX_PATCHES 255
#define SIM_MAX_FACTORS 6
#define SIM_NO_FACTOR   0x7fd5d5d5

struct sim_patches {
   struct sim_device *dev;
   unsigned per_group, input_size, output_size;

   /* Made for this value of VGT_TF_PARAM. */
   struct pipe_tessellator *tessellator;
   uint32_t param;
   unsigned outer_factors, factors, prim_size;

   unsigned count;
   uint32_t ids[SIM_MAX_PATCHES];
   uint64_t keys[SIM_MAX_PATCHES * SIM_MAX_PATCH_VERTICES];
   uint32_t factor_buffer[SIM_MAX_PATCHES * SIM_MAX_FACTORS];
};

void sim_tess_begin(struct sim_geometry *geometry);
void sim_tess_add(struct sim_geometry *geometry, const struct sim_keyed_prim *patch);
void sim_tess_flush(struct sim_geometry *geometry);

/* sim_stream_out.c: the buffers that a stream writes, as a mask. */
unsigned sim_stream_out_buffers(const struct sim_device *dev, unsigned stream);
unsigned sim_rasterised_stream(const struct sim_device *dev);

/* In dwords. */
uint32_t sim_stream_out_stride(const struct sim_device *dev, unsigned buffer);

/* Counts the batch's primitives, and returns how many of them fit. */
unsigned sim_stream_out_count(struct sim_device *dev, const struct sim_batch *batch);

/* The same, and points the wave at the room for them. */
void sim_stream_out_reserve(struct sim_device *dev, const struct sim_batch *batch,
                            struct sim_wave *wave);

#endif
