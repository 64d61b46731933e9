/* SPDX-License-Identifier: MIT */

/* What Southern Islands adds to the depth block: clears through HTILE, and depth bounds. */

#include "amd/common/sid.h"

#include "card.h"

#define SIZE          16
#define TILE          (SIM_MICRO_TILE * SIM_MICRO_TILE)
#define TILES         (SIZE * SIZE / TILE)
#define DEPTH_1D_MODE 4

static float *depth;
static uint8_t *stencil;
static uint32_t *htile;

static void *
bind_buffer(unsigned reg, unsigned also)
{
   const struct sim_buffer *buffer = card_buffer(SIM_PAGE_SIZE, NULL);
   card_set(reg, buffer->address >> 8);
   card_set(also, buffer->address >> 8);
   return buffer->data;
}

/* Every tile starts out cleared, to a depth of 0.5 and a stencil of 9. */
static void
reset(const char *name)
{
   card_reset("tahiti", name);
   depth = bind_buffer(R_028048_DB_Z_READ_BASE, R_028050_DB_Z_WRITE_BASE);
   stencil = bind_buffer(R_02804C_DB_STENCIL_READ_BASE, R_028054_DB_STENCIL_WRITE_BASE);
   htile = bind_buffer(R_028014_DB_HTILE_DATA_BASE, R_028014_DB_HTILE_DATA_BASE);
   card_set(R_028040_DB_Z_INFO, S_028040_FORMAT(V_028040_Z_32_FLOAT) |
                                   S_028040_TILE_MODE_INDEX(DEPTH_1D_MODE) |
                                   S_028040_TILE_SURFACE_ENABLE(1));
   card_set(R_028044_DB_STENCIL_INFO, S_028044_FORMAT(V_028044_STENCIL_8));
   card_set(R_028058_DB_DEPTH_SIZE, S_028058_PITCH_TILE_MAX(SIZE / SIM_MICRO_TILE - 1));
   card_set(R_02805C_DB_DEPTH_SLICE, TILES - 1);
   card_set(R_02802C_DB_DEPTH_CLEAR, fui(0.5f));
   card_set(R_028028_DB_STENCIL_CLEAR, 9);
   card_set(R_0282D4_PA_SC_VPORT_ZMAX_0, fui(1.0f));
   card_set(R_02880C_DB_SHADER_CONTROL, S_02880C_Z_ORDER(V_02880C_EARLY_Z_THEN_LATE_Z));
}

/* Returns the coverage that is left, a byte for each pixel. */
static uint32_t
draw_quad(unsigned x, float z)
{
   struct sim_quad quad = {.x = x, .coverage = {1, 1, 1, 1}, .z = {z, z, z, z}};
   sim_backend_begin(card, 1, NULL);
   sim_backend_early(card, &quad, 1);
   return sim_quad_coverage(&quad);
}

static void
test_cleared_tiles(void)
{
   reset("cleared tiles");
   card_set(R_028800_DB_DEPTH_CONTROL,
            S_028800_Z_ENABLE(1) | S_028800_Z_WRITE_ENABLE(1) | S_028800_ZFUNC(V_028800_FRAG_LESS));
   CHECK_EQ(draw_quad(0, 0.25f), 0x01010101);
   CHECK_EQ(draw_quad(2, 0.75f), 0);
   CHECK(depth[0] == 0.25f && depth[2] == 0.5f && depth[TILE - 1] == 0.5f && depth[TILE] == 0);
   CHECK(stencil[TILE - 1] == 9 && stencil[TILE] == 0);

   check_case("a clear of stencil alone, and decompression");
   htile[0] &= ~0x3f0u;
   card_set(R_028028_DB_STENCIL_CLEAR, 3);
   card_set(R_028800_DB_DEPTH_CONTROL, 0);
   card_set(R_028000_DB_RENDER_CONTROL, S_028000_STENCIL_COMPRESS_DISABLE(1));
   draw_quad(0, 0);
   CHECK(depth[0] == 0.25f && stencil[0] == 3);
}

static void
test_forced_early_tests(void)
{
   reset("a shader that exports depth");
   card_set(R_028800_DB_DEPTH_CONTROL, S_028800_Z_ENABLE(1) | S_028800_ZFUNC(V_028800_FRAG_LESS));
   card_set(R_02880C_DB_SHADER_CONTROL, S_02880C_Z_EXPORT_ENABLE(1));
   CHECK_EQ(draw_quad(0, 0.75f), 0x01010101);
   card_set(R_02880C_DB_SHADER_CONTROL,
            S_02880C_Z_EXPORT_ENABLE(1) | S_02880C_DEPTH_BEFORE_SHADER(1));
   CHECK_EQ(draw_quad(0, 0.75f), 0);
}

static void
test_bounds(void)
{
   reset("depth bounds");
   htile[0] = ~0u;
   depth[0] = 0.1f;
   depth[1] = 0.2f;
   depth[SIM_MICRO_TILE] = 0.4f;
   depth[SIM_MICRO_TILE + 1] = 0.41f;
   card_set(R_028020_DB_DEPTH_BOUNDS_MIN, fui(0.2f));
   card_set(R_028024_DB_DEPTH_BOUNDS_MAX, fui(0.4f));
   card_set(R_028800_DB_DEPTH_CONTROL, S_028800_DEPTH_BOUNDS_ENABLE(1) |
                                          S_028800_STENCIL_ENABLE(1) |
                                          S_028800_STENCILFUNC(V_028800_FRAG_ALWAYS));
   card_set(R_02842C_DB_STENCIL_CONTROL, S_02842C_STENCILZPASS(V_02842C_STENCIL_SUB_WRAP));
   card_set(R_028430_DB_STENCILREFMASK, S_028430_STENCILWRITEMASK(0xff) | S_028430_STENCILOPVAL(1));
   CHECK_EQ(draw_quad(0, 0.9f), 0x00010100);
   CHECK(stencil[0] == 0 && stencil[1] == 0xff);

   card_set(R_02842C_DB_STENCIL_CONTROL, S_02842C_STENCILZPASS(V_02842C_STENCIL_XOR));
   CHECK_STOPS(draw_quad(0, 0), "unknown", "stencil operation 12");
   card_set(R_028040_DB_Z_INFO, S_028040_FORMAT(V_028040_Z_16) | S_028040_TILE_MODE_INDEX(7));
   CHECK_STOPS(draw_quad(0, 0), "surface-layout", "pitch of 16");
}

int
main(void)
{
   test_cleared_tiles();
   test_forced_early_tests();
   test_bounds();
   return card_finish();
}
