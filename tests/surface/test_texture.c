/* SPDX-License-Identifier: MIT */

/* Texture instructions on Evergreen descriptors. Textures are linear and hold one float a texel:
 * 1000 * level + 100 * layer + 10 * y + x.
 */

#include "card.h"

#include "r600/evergreend.h"
#include "r600/r600_formats.h"

#define SIZE   4
#define PITCH  64
#define LEVELS 3
#define LAYERS 8
#define BORDER 7777.0f

#define FILTER(filter) (S_03C000_XY_MAG_FILTER(filter) | S_03C000_XY_MIN_FILTER(filter))
#define BILINEAR       FILTER(V_03C000_SQ_TEX_XY_FILTER_BILINEAR)
#define ANISOTROPIC    (FILTER(3) | S_03C000_MAX_ANISO_RATIO(2))
#define MIP_POINT      S_03C000_MIP_FILTER(V_03C000_SQ_TEX_Z_FILTER_POINT)
#define MIP_LINEAR     S_03C000_MIP_FILTER(V_03C000_SQ_TEX_Z_FILTER_LINEAR)
#define CLAMPED                                                                                    \
   (S_03C000_CLAMP_X(V_03C000_SQ_TEX_CLAMP_LAST_TEXEL) |                                           \
    S_03C000_CLAMP_Y(V_03C000_SQ_TEX_CLAMP_LAST_TEXEL))

static union sim_vec operand[4], result[4];

static void
bind(const struct sim_buffer *buffer, unsigned dim, unsigned format, unsigned last_level)
{
   const uint32_t words[] = {
      S_030000_DIM(dim) | S_030000_PITCH(PITCH / 8 - 1) | S_030000_TEX_WIDTH(SIZE - 1),
      S_030004_TEX_HEIGHT(SIZE - 1) | S_030004_ARRAY_MODE(V_028C70_ARRAY_LINEAR_ALIGNED) |
         S_030004_TEX_DEPTH(dim == SIM_DIM_CUBE ? 0 : LAYERS - 1),
      buffer->address >> 8,
      (buffer->address + LAYERS * SIZE * PITCH * 4) >> 8,
      S_030010_DST_SEL_Y(1) | S_030010_DST_SEL_Z(2) | S_030010_DST_SEL_W(3),
      S_030014_LAST_LEVEL(last_level) | S_030014_LAST_ARRAY(5),
      S_030018_MAX_ANISO_RATIO(4),
      S_03001C_DATA_FORMAT(format) | S_03001C_TYPE(V_03001C_SQ_TEX_VTX_VALID_TEXTURE),
   };
   card_set_words(R_030000_RESOURCE0_WORD0, words, ARRAY_SIZE(words));
}

static void
set_sampler(uint32_t word0)
{
   const uint32_t words[] = {word0, S_03C004_MAX_LOD(15 << 8), 0};
   card_set_words(R_03C000_SQ_TEX_SAMPLER_WORD0_0, words, ARRAY_SIZE(words));
}

static void
begin(const char *chip, const char *name, unsigned dim, uint32_t sampler)
{
   card_reset(chip, name);
   struct sim_buffer *buffer = card_buffer(2 * LAYERS * SIZE * PITCH * 4, NULL);
   float *row = (float *)buffer->data;

   for (unsigned level = 0; level < LEVELS; level++) {
      for (unsigned layer = 0; layer < LAYERS; layer++) {
         for (unsigned y = 0; y < SIZE >> level; y++, row += PITCH) {
            for (unsigned x = 0; x < SIZE; x++)
               row[x] = 1000 * level + 100 * layer + 10 * y + x;
         }
      }
   }
   bind(buffer, dim, FMT_32_FLOAT, LEVELS - 1);
   set_sampler(sampler);
}

/* Runs an instruction on one quad, and returns the first result of its first pixel. */
static float
run(struct sim_tex_request request)
{
   request.mask = 0xf;
   request.normalized = 0x3;
   for (unsigned c = 0; c < 4; c++)
      request.src[c] = operand[c].u;
   sim_texture_fetch(card, &request, (uint32_t(*)[SIM_LANES])result);
   return result[0].f[0];
}

static void
set_operands(uint32_t x, uint32_t y, uint32_t z, uint32_t w)
{
   const uint32_t values[] = {x, y, z, w};
   for (unsigned c = 0; c < 4; c++)
      sim_fill(&operand[c], values[c], SIM_LANES);
}

/* `x` and `y` count texels of the first level. */
static float
sample_level(float x, float y, float z, float lod)
{
   set_operands(fui(x / SIZE), fui(y / SIZE), fui(z), fui(lod));
   return run((struct sim_tex_request){.op = SIM_TEX_SAMPLE_L});
}

/* Samples near the centre, with a pixel that covers `dx` by `dy` texels. */
static float
sample_quad(enum sim_tex_op op, float dx, float dy)
{
   set_operands(fui(0.375f), fui(0.375f), 0, 0);
   operand[0].f[1] += dx / SIZE;
   operand[1].f[2] += dy / SIZE;
   return run((struct sim_tex_request){.op = op});
}

static void
test_wrap(void)
{
   static const float points[] = {-1.5f, -0.5f, 4.5f, 6.5f};
   static const struct {
      float point[4], linear_at_end;
   } modes[8] = {
      [V_03C000_SQ_TEX_WRAP] = {{2, 3, 0, 2}, 1.5f},
      [V_03C000_SQ_TEX_MIRROR] = {{1, 0, 3, 1}, 3},
      [V_03C000_SQ_TEX_CLAMP_LAST_TEXEL] = {{0, 0, 3, 3}, 3},
      [V_03C000_SQ_TEX_MIRROR_ONCE_LAST_TEXEL] = {{1, 0, 3, 3}, 3},
      [V_03C000_SQ_TEX_CLAMP_HALF_BORDER] = {{0, 0, 3, 3}, (3 + BORDER) / 2},
      [V_03C000_SQ_TEX_MIRROR_ONCE_HALF_BORDER] = {{1, 0, 3, 3}, (3 + BORDER) / 2},
      [V_03C000_SQ_TEX_CLAMP_BORDER] = {{BORDER, BORDER, BORDER, BORDER}, (3 + BORDER) / 2},
      [V_03C000_SQ_TEX_MIRROR_ONCE_BORDER] = {{1, 0, BORDER, BORDER}, (3 + BORDER) / 2},
   };

   begin("turks", "wrap", SIM_DIM_2D, 0);
   card_set(R_00A404_TD_PS_SAMPLER0_BORDER_RED, fui(BORDER));
   sim_border_color_write(card, R_00A404_TD_PS_SAMPLER0_BORDER_RED);

   for (unsigned mode = 0; mode < ARRAY_SIZE(modes); mode++) {
      const uint32_t word =
         S_03C000_CLAMP_X(mode) | S_03C000_BORDER_COLOR_TYPE(V_03C000_SQ_TEX_BORDER_COLOR_REGISTER);

      check_case("wrap mode %u", mode);
      set_sampler(word);
      for (unsigned i = 0; i < ARRAY_SIZE(points); i++)
         CHECK_NEAR(sample_level(points[i], 0.5f, 0, 0), modes[mode].point[i], 0);
      set_sampler(word | BILINEAR);
      CHECK_NEAR(sample_level(SIZE, 0.5f, 0, 0), modes[mode].linear_at_end, 0);
      CHECK(isfinite(sample_level(NAN, INFINITY, NAN, NAN)));
   }
}

static void
test_levels(void)
{
   begin("turks", "levels", SIM_DIM_2D_ARRAY, BILINEAR | CLAMPED);
   CHECK_NEAR(sample_level(1.75f, 2.0f, 3, 2), 316.25, 0);
   CHECK_NEAR(sample_level(0.5f, 0.5f, 99, 0), 500, 0);

   set_sampler(MIP_POINT);
   CHECK_NEAR(sample_level(3, 3, 2, 0.75f), 1211, 0);
   CHECK_NEAR(sample_level(3, 3, 2, 9), 2200, 0);
   CHECK_NEAR(sample_quad(SIM_TEX_SAMPLE, 1, 1), 11, 0);
   CHECK_NEAR(sample_quad(SIM_TEX_SAMPLE, 1, 4), 2000, 0);
   CHECK_NEAR(sample_quad(SIM_TEX_GET_LOD, 3, 1), log2(3), 0.002);

   set_sampler(MIP_LINEAR);
   CHECK_NEAR(sample_level(0, 0, 0, 1.25f), 1250, 0);

   /* Four probes along y stay on the first level, and the first is clamped to its top row. */
   set_sampler(MIP_POINT | ANISOTROPIC | CLAMPED);
   CHECK_NEAR(sample_quad(SIM_TEX_SAMPLE, 1, 4), 1 + (0 + 5 + 15 + 25) / 4.0, 0);
}

static void
test_volume(void)
{
   begin("turks", "volume", SIM_DIM_3D, BILINEAR);
   CHECK_NEAR(sample_level(1, 0.5f, 2.75f, 0), 225.5, 0);
}

static void
test_load_and_size(void)
{
   begin("turks", "load and size", SIM_DIM_2D_ARRAY, 0);
   set_operands(0, 1, 4, 1);
   CHECK_NEAR(run((struct sim_tex_request){.op = SIM_TEX_LD, .offset = {2}}), 1411, 0);
   CHECK_NEAR(run((struct sim_tex_request){.op = SIM_TEX_LD, .offset = {4}}), 0, 0);

   set_operands(1, 0, 0, 0);
   run((struct sim_tex_request){.op = SIM_TEX_GET_RESINFO});
   CHECK_EQ(result[0].u[0], SIZE / 2);
   CHECK_EQ(result[2].u[0], 6);
   CHECK_EQ(result[3].u[0], LEVELS);
}

static void
test_compare(void)
{
   begin("turks", "compare", SIM_DIM_2D,
         BILINEAR | S_03C000_DEPTH_COMPARE_FUNCTION(V_03C000_SQ_TEX_DEPTH_COMPARE_LESS));
   set_operands(fui(0.25f), fui(0.25f), 0, fui(10.5f));
   CHECK_NEAR(run((struct sim_tex_request){.op = SIM_TEX_SAMPLE_LZ, .compare = true}), 0.25, 0);
}

static void
test_gather(const char *chip, const float want[4])
{
   begin(chip, "gather", SIM_DIM_2D, 0);
   set_operands(fui(0.25f), fui(0.25f), 0, 0);
   run((struct sim_tex_request){.op = SIM_TEX_GATHER4});
   for (unsigned c = 0; c < 4; c++)
      CHECK_NEAR(result[c].f[0], want[c], 0);
}

static void
test_cube(void)
{
   /* The right edge of +X meets the left of -Z, and its top edge meets the right of +Y. */
   begin("turks", "cube", SIM_DIM_CUBE, BILINEAR | CLAMPED);
   CHECK_NEAR(sample_level(SIZE + 4, SIZE + 1.5f, 0, 0), (13 + 510) / 2.0, 0);
   CHECK_NEAR(sample_level(SIZE + 1.5f, SIZE, 0, 0), (1 + 223) / 2.0, 0);
   card_set(R_03C008_SQ_TEX_SAMPLER_WORD2_0, S_03C008_DISABLE_CUBE_WRAP(1));
   CHECK_NEAR(sample_level(SIZE + 4, SIZE + 1.5f, 0, 0), 13, 0);

   /* Drivers describe a view of one cube by its first layer alone. */
   card_set(R_030014_SQ_TEX_RESOURCE_WORD5_0, S_030014_BASE_ARRAY(2) | S_030014_LAST_ARRAY(2));
   CHECK_NEAR(sample_level(SIZE + 1.5f, SIZE + 1.5f, 5, 0), 711, 0);
}

/* Bytes have a path of their own, which a border mode turns off. */
static void
test_byte_paths_agree(void)
{
   float first[4];

   card_reset("turks", "bytes");
   struct sim_buffer *buffer = card_buffer(LAYERS * SIZE * PITCH * 4, NULL);
   for (unsigned i = 0; i < buffer->size; i++)
      buffer->data[i] = i * 0x9e3779b1u >> 24;
   bind(buffer, SIM_DIM_2D, FMT_8_8_8_8, 0);

   for (unsigned i = 0; i < 20; i++) {
      const float x = 0.5f + 0.15f * i, y = 3.5f - 0.13f * i;
      set_sampler(BILINEAR);
      sample_level(x, y, 0, 0);
      for (unsigned c = 0; c < 4; c++)
         first[c] = result[c].f[0];

      set_sampler(BILINEAR | S_03C000_CLAMP_X(V_03C000_SQ_TEX_CLAMP_BORDER));
      sample_level(x, y, 0, 0);
      for (unsigned c = 0; c < 4; c++)
         CHECK_NEAR(result[c].f[0], first[c], 1e-6);
   }
}

static void
test_compressed_blocks_follow_memory(void)
{
   card_reset("turks", "BC1");
   struct sim_buffer *buffer = card_buffer(LAYERS * SIZE * PITCH * 4, NULL);
   bind(buffer, SIM_DIM_2D, FMT_BC1, 0);
   buffer->data[1] = 0xf8;
   CHECK_NEAR(sample_level(1, 1, 0, 0), 1, 0);

   buffer->data[1] = 0;
   sim_surface_begin(card);
   CHECK_NEAR(sample_level(1, 1, 0, 0), 0, 0);
}

static void
test_faults(void)
{
   card_reset("turks", "faults");
   const struct sim_buffer *buffer = card_buffer(SIM_PAGE_SIZE, NULL);
   bind(buffer, SIM_DIM_2D_ARRAY, FMT_32_FLOAT, 0);
   CHECK_STOPS(sample_level(0, 0, 0, 0), "bounds", "texture level");
   bind(buffer, SIM_DIM_2D, FMT_32_AS_8, 0);
   CHECK_STOPS(sample_level(0, 0, 0, 0), "unknown", "data format 0x29");
   card_set(R_03001C_RESOURCE0_WORD7, S_03001C_TYPE(V_03001C_SQ_TEX_VTX_VALID_BUFFER));
   CHECK_STOPS(sample_level(0, 0, 0, 0), "resource-type", "is a buffer");

   begin("turks", "faults", SIM_DIM_2D_MSAA, 0);
   card_set(R_030014_RESOURCE0_WORD5, S_030014_LAST_LEVEL(1));
   CHECK_STOPS(sample_level(0, 0, 0, 0), "resource-type", "multisampled");
}

int
main(void)
{
   test_wrap();
   test_levels();
   test_volume();
   test_load_and_size();
   test_compare();
   test_gather("turks", (float[]){1, 10, 11, 0});
   test_gather("cayman", (float[]){10, 11, 1, 0});
   test_cube();
   test_byte_paths_agree();
   test_compressed_blocks_follow_memory();
   test_faults();
   return card_finish();
}
