/* SPDX-License-Identifier: MIT */

/* The depth and colour blocks on Evergreen registers, with targets of one micro tile. */

#include "card.h"

#include "r600/evergreend.h"

#define TILE_PIXELS 64
#define COLOR1      (R_028C9C_CB_COLOR1_BASE - R_028C60_CB_COLOR0_BASE)
#define RGBA8                                                                                      \
   (S_028C70_FORMAT(V_028C70_COLOR_8_8_8_8) | S_028C70_BLEND_CLAMP(1) |                            \
    S_028C70_ARRAY_MODE(V_028C70_ARRAY_1D_TILED_THIN1))
#define DEPTH_TEST(func) (S_028800_Z_ENABLE(1) | S_028800_Z_WRITE_ENABLE(1) | S_028800_ZFUNC(func))
#define BLEND(src, dst)                                                                            \
   (S_028780_BLEND_CONTROL_ENABLE(1) | S_028780_COLOR_SRCBLEND(V_028780_BLEND_##src) |             \
    S_028780_COLOR_DESTBLEND(V_028780_BLEND_##dst))

static uint32_t *color, *depth;
static uint8_t *stencil;
static union sim_vec shaded[4];
static struct sim_pixel_exports exports;

static void *
attach(unsigned base_reg)
{
   struct sim_buffer *buffer = card_buffer(SIM_PAGE_SIZE, NULL);
   card_set(base_reg, buffer->address >> 8);
   return buffer->data;
}

static void
set_mode(unsigned mode, unsigned rop)
{
   card_set(R_028808_CB_COLOR_CONTROL, S_028808_MODE(mode) | S_028808_ROP3(rop));
}

static void
shade(float red, float green, float blue, float alpha)
{
   const float values[] = {red, green, blue, alpha};
   for (unsigned c = 0; c < 4; c++) {
      sim_fill(&shaded[c], fui(values[c]), SIM_LANES);
      exports.color[0][c] = shaded[c].u;
   }
}

static void
begin(const char *name)
{
   card_reset("turks", name);
   color = attach(R_028C60_CB_COLOR0_BASE);
   depth = attach(R_028048_DB_Z_READ_BASE);
   stencil = attach(R_02804C_DB_STENCIL_READ_BASE);
   card_set(R_028050_DB_Z_WRITE_BASE, sim_reg(card, R_028048_DB_Z_READ_BASE));
   card_set(R_028054_DB_STENCIL_WRITE_BASE, sim_reg(card, R_02804C_DB_STENCIL_READ_BASE));
   card_set(R_028C70_CB_COLOR0_INFO, RGBA8);
   card_set(R_028040_DB_Z_INFO, S_028040_FORMAT(V_028040_Z_24));
   card_set(R_028044_DB_STENCIL_INFO, S_028044_FORMAT(V_028044_STENCIL_8));
   card_set(R_0282D4_PA_SC_VPORT_ZMAX_0, fui(1.0f));
   card_set(R_028238_CB_TARGET_MASK, 0xf);
   card_set(R_02823C_CB_SHADER_MASK, 0xf);
   card_set(R_02880C_DB_SHADER_CONTROL, S_02880C_Z_ORDER(V_02880C_EARLY_Z_THEN_LATE_Z));
   set_mode(V_028808_CB_NORMAL, 0xcc);
   exports = (struct sim_pixel_exports){0};
   shade(1, 1, 1, 1);
}

static void
draw_quads(struct sim_quad *quads, unsigned count)
{
   static const float offsets[2][2] = {{-0.25f, 0}, {0.25f, 0}};

   sim_backend_begin(card, 1 << sim_reg(card, R_028C04_PA_SC_AA_CONFIG), offsets);
   sim_backend_write(card, quads, sim_backend_early(card, quads, count), &exports);
}

/* Draws the samples of the first pixel that `coverage` names. */
static void
draw(float z, uint8_t coverage)
{
   draw_quads(&(struct sim_quad){.coverage = {coverage}, .z = {z}}, 1);
}

static void
test_depth_functions(void)
{
   for (unsigned format = V_028040_Z_16; format <= V_028040_Z_32_FLOAT; format++) {
      begin("depth functions");
      card_set(R_028040_DB_Z_INFO, S_028040_FORMAT(format));

      for (unsigned func = 0; func < 8; func++) {
         for (unsigned outcome = 0; outcome < 3; outcome++) {
            check_case("depth format %u, function %u, outcome %u", format, func, outcome);
            card_set(R_028800_DB_DEPTH_CONTROL, DEPTH_TEST(SIM_COMPARE_ALWAYS));
            draw(0.5f, 1);

            const uint64_t before = sim_backend_samples_passed(card);
            color[0] = 0;
            card_set(R_028800_DB_DEPTH_CONTROL, DEPTH_TEST(func));
            draw(0.25f * (outcome + 1), 1);
            CHECK_EQ(color[0] != 0, func >> outcome & 1);
            CHECK_EQ(sim_backend_samples_passed(card) - before, func >> outcome & 1);
         }
      }
   }
}

static void
test_stencil(void)
{
   static const uint8_t from_zero[8] = {0, 0, 0x5a, 1, 0, 0xff, 1, 0xff};
   static const uint8_t from_max[8] = {0xff, 0, 0x5a, 0xff, 0xfe, 0, 0, 0xfe};

   begin("stencil");
   card_set(R_028430_DB_STENCILREFMASK, S_028430_STENCILREF(0x5a) | S_028430_STENCILWRITEMASK(~0));
   for (unsigned op = 0; op < 8; op++) {
      check_case("stencil operation %u on a failed depth test", op);
      card_set(R_028800_DB_DEPTH_CONTROL, DEPTH_TEST(0) | S_028800_STENCIL_ENABLE(1) |
                                             S_028800_STENCILFUNC(SIM_COMPARE_ALWAYS) |
                                             S_028800_STENCILZFAIL(op));
      memcpy(stencil, (uint8_t[]){0, 0xff}, 2);
      draw_quads(&(struct sim_quad){.coverage = {1, 1}}, 1);
      CHECK_EQ(stencil[0], from_zero[op]);
      CHECK_EQ(stencil[1], from_max[op]);
      CHECK_EQ(stencil[8], 0);
   }
}

static void
test_order_of_tests(void)
{
   begin("a kill that the state does not declare comes too late for depth");
   card_set(R_028800_DB_DEPTH_CONTROL, DEPTH_TEST(SIM_COMPARE_ALWAYS));
   exports.killed = 1;
   draw(1, 1);
   CHECK_EQ(depth[0], 0xffffff);
   CHECK_EQ(color[0], 0);

   check_case("a declared kill");
   card_set(R_02880C_DB_SHADER_CONTROL,
            S_02880C_Z_ORDER(V_02880C_EARLY_Z_THEN_LATE_Z) | S_02880C_KILL_ENABLE(1));
   draw(0, 1);
   CHECK_EQ(depth[0], 0xffffff);

   check_case("alpha test");
   exports.killed = 0;
   card_set(R_028410_SX_ALPHA_TEST_CONTROL,
            S_028410_ALPHA_TEST_ENABLE(1) | S_028410_ALPHA_FUNC(SIM_COMPARE_LESS));
   card_set(R_028438_SX_ALPHA_REF, fui(0.5f));
   draw(0, 1);
   CHECK_EQ(depth[0], 0xffffff);
   shade(1, 0, 0, 0);
   draw(0, 1);
   CHECK_EQ(depth[0], 0);
   CHECK_EQ(color[0], 0xff);
}

static void
test_color(void)
{
   begin("one wave blends a pixel three times");
   card_set(R_028780_CB_BLEND0_CONTROL, BLEND(SRC_ALPHA, ONE_MINUS_SRC_ALPHA));
   shade(9, 0, 0, 0.5f);
   draw_quads((struct sim_quad[]){{.coverage = {1}}, {.coverage = {1, 1}}, {.coverage = {1}}}, 3);
   CHECK_NEAR(color[0] & 0xff, 255 * 0.875, 1);
   CHECK_NEAR(color[1] & 0xff, 255 * 0.5, 1);

   begin("dual source");
   card_set(R_028780_CB_BLEND0_CONTROL, BLEND(INV_SRC1_COLOR, ZERO));
   exports.color[1][1] = shaded[1].u;
   draw(0, 1);
   CHECK_EQ(color[0], 0xffff00ff);

   begin("a mask and a swap");
   card_set(R_028C70_CB_COLOR0_INFO, RGBA8 | S_028C70_COMP_SWAP(V_028C70_SWAP_ALT));
   card_set(R_028238_CB_TARGET_MASK, 0x1);
   color[0] = 0x11223344;
   draw(0, 1);
   CHECK_EQ(color[0], 0x11ff3344);

   check_case("exclusive or");
   set_mode(V_028808_CB_NORMAL, 0x66);
   card_set(R_028238_CB_TARGET_MASK, 0x8);
   draw(0, 1);
   CHECK_EQ(color[0], 0xeeff3344);

   CHECK_STOPS(draw_quads(&(struct sim_quad){.y = 8, .coverage = {1}}, 1), "bounds", "pixel 0, 8");
}

static void
test_fast_clear(void)
{
   begin("fast clear");
   attach(R_028C7C_CB_COLOR0_CMASK);
   card_set(R_028C70_CB_COLOR0_INFO, RGBA8 | S_028C70_FAST_CLEAR(1));
   card_set(R_028C64_CB_COLOR0_PITCH, 1);
   card_set(R_028C68_CB_COLOR0_SLICE, 1);
   card_set(R_028C8C_CB_COLOR0_CLEAR_WORD0, 0x12345678);
   draw(0, 1);
   CHECK_EQ(color[0], 0xffffffff);
   CHECK_EQ(color[TILE_PIXELS - 1], 0x12345678);
   CHECK_EQ(color[TILE_PIXELS], 0);

   set_mode(V_028808_CB_ELIMINATE_FAST_CLEAR, 0xcc);
   draw_quads((struct sim_quad[]){{.coverage = {1}}, {.x = 8, .coverage = {1}}}, 2);
   CHECK_EQ(color[0], 0xffffffff);
   CHECK_EQ(color[TILE_PIXELS], 0x12345678);
}

static void
test_multisampling(void)
{
   begin("depth of each sample");
   card_set(R_028C04_PA_SC_AA_CONFIG, S_028C04_MSAA_NUM_SAMPLES(1));
   card_set(R_028040_DB_Z_INFO, S_028040_FORMAT(V_028040_Z_32_FLOAT));
   card_set(R_028800_DB_DEPTH_CONTROL, DEPTH_TEST(SIM_COMPARE_ALWAYS));
   shade(0, 0, 0, 0);
   draw_quads(&(struct sim_quad){.coverage = {3}, .z = {0.5f}, .dzdx = 1}, 1);
   CHECK_EQ(depth[0], fui(0.25f));
   CHECK_EQ(depth[TILE_PIXELS], fui(0.75f));

   check_case("alpha to coverage, then a resolve");
   card_set(R_028B70_DB_ALPHA_TO_MASK, S_028B70_ALPHA_TO_MASK_ENABLE(1));
   shade(0.8f, 0, 0, 0.5f);
   draw(0, 3);

   const uint32_t *resolved = attach(R_028C60_CB_COLOR0_BASE + COLOR1);
   card_set(R_028C70_CB_COLOR0_INFO + COLOR1, RGBA8);
   set_mode(V_028808_CB_RESOLVE, 0xcc);
   draw(0, 3);
   CHECK_EQ(resolved[0], 0x40000066);
}

static void
test_depth_copy(void)
{
   begin("depth copy");
   depth[0] = 0xabcdef;
   stencil[0] = 0x42;
   card_set(R_028C70_CB_COLOR0_INFO,
            S_028C70_FORMAT(V_028C70_COLOR_24_8) | S_028C70_COMP_SWAP(V_028C70_SWAP_STD_REV));
   card_set(R_028000_DB_RENDER_CONTROL,
            S_028000_DEPTH_COPY_ENABLE(1) | S_028000_STENCIL_COPY_ENABLE(1));
   draw(1, 1);
   CHECK_EQ(color[0], 0xabcdef42);
}

int
main(void)
{
   test_depth_functions();
   test_stencil();
   test_order_of_tests();
   test_color();
   test_fast_clear();
   test_multisampling();
   test_depth_copy();
   return card_finish();
}
