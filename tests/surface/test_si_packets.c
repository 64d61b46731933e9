/* SPDX-License-Identifier: MIT */

/* Southern Islands' virtual addresses, and the packets that need no shader. */

#include "amd/common/sid.h"
#include "util/ralloc.h"

#include "card.h"
#include "command/sim_command.h"
#include "si/sim_si_space.h"
#include "sim_pipe.h"

/* Above 4 GiB, so that both halves of an address count. */
#define ADDRESS      0x100200000ull
#define WORDS(value) (uint32_t)(value), (uint32_t)((value) >> 32)

#define RUN(opcode, ...)                                                                           \
   run((uint32_t[]){opcode, __VA_ARGS__}, ARRAY_SIZE(((uint32_t[]){__VA_ARGS__})))

static struct sim_si_space *space;
static struct sim_buffer *buffer;

static void
run(uint32_t *packet, unsigned size)
{
   packet[0] = PKT3(packet[0], size - 1, 0);
   sim_execute(card, (struct sim_stream){packet, packet + 1 + size});
}

/* Makes a card with one page at ADDRESS, and returns its contents. */
static uint32_t *
reset(const char *name)
{
   check_case("%s", name);
   ralloc_free(card);
   card = sim_card_create(sim_chip_by_name("verde"));
   space = sim_si_space_create(card);
   buffer = card_buffer(SIM_PAGE_SIZE, NULL);
   CHECK(sim_si_space_map(space, buffer, ADDRESS));
   sim_si_space_enter(space, &buffer, 1);
   return (uint32_t *)buffer->data;
}

static void
test_mappings(void)
{
   reset("mappings");
   struct sim_buffer *other = card_buffer(2 * SIM_PAGE_SIZE, NULL);

   CHECK(sim_map(card, ADDRESS + 8, 4, "it") == buffer->data + 8);
   CHECK(!sim_buffer_at(card, buffer->address));
   CHECK_STOPS(sim_map(card, ADDRESS + 8, SIM_PAGE_SIZE, "it"), "bounds",
               "8 bytes past its buffer");

   CHECK(!sim_si_space_map(space, other, ADDRESS - SIM_PAGE_SIZE));
   CHECK(!sim_si_space_map(space, other, ADDRESS + SIM_PAGE_SIZE + 256));
   CHECK(!sim_si_space_map(space, other, SIM_SI_FIRST_ADDRESS - SIM_PAGE_SIZE));
   CHECK(!sim_si_space_map(space, other, SIM_SI_SPACE_SIZE - SIM_PAGE_SIZE));
   CHECK(sim_si_space_map(space, other, ADDRESS + SIM_PAGE_SIZE));
   CHECK_EQ(sim_si_space_address(space, other), ADDRESS + SIM_PAGE_SIZE);

   sim_si_space_enter(space, &other, 1);
   CHECK(sim_map(card, ADDRESS + SIM_PAGE_SIZE, 4, "it") == other->data);
   CHECK_STOPS(sim_map(card, ADDRESS, 4, "it"), "bounds", "no buffer that the submission lists");

   sim_si_space_unmap(space, other);
   CHECK(!sim_buffer_at(card, ADDRESS + SIM_PAGE_SIZE));

   sim_si_space_enter(sim_si_space_create(card), &buffer, 1);
   CHECK(!sim_buffer_at(card, ADDRESS));
}

static void
test_transfers(void)
{
   const uint32_t *data = reset("transfers");

   RUN(PKT3_WRITE_DATA, S_370_DST_SEL(V_370_MEM), WORDS(ADDRESS + 4), 11, 12);
   RUN(PKT3_COPY_DATA,
       COPY_DATA_SRC_SEL(COPY_DATA_SRC_MEM) | COPY_DATA_DST_SEL(COPY_DATA_DST_MEM) |
          COPY_DATA_COUNT_SEL,
       WORDS(ADDRESS + 4), WORDS(ADDRESS + 16));
   RUN(PKT3_CP_DMA, 7, S_411_SRC_SEL(V_411_DATA), WORDS(ADDRESS + 24), 8);
   RUN(PKT3_CP_DMA, WORDS(ADDRESS + 20), WORDS(ADDRESS + 36), 8);

   const uint32_t expected[] = {0, 11, 12, 0, 11, 12, 7, 7, 0, 12, 7, 0};
   for (unsigned i = 0; i < ARRAY_SIZE(expected); i++)
      CHECK_EQ(data[i], expected[i]);

   RUN(PKT3_COPY_DATA, COPY_DATA_SRC_SEL(COPY_DATA_SRC_MEM), WORDS(ADDRESS + 8),
       R_028B2C_VGT_STRMOUT_DRAW_OPAQUE_BUFFER_FILLED_SIZE / 4, 0);
   CHECK_EQ(sim_reg(card, R_028B2C_VGT_STRMOUT_DRAW_OPAQUE_BUFFER_FILLED_SIZE), 12);

   CHECK_STOPS(RUN(PKT3_WRITE_DATA, S_370_DST_SEL(V_370_MEM), WORDS(ADDRESS - 4), 1), "bounds",
               "WRITE_DATA at 0x1001ffffc");
}

static void
test_stream_out_size(void)
{
   const uint32_t *data = reset("stream-out size");
   const uint32_t store =
      STRMOUT_STORE_BUFFER_FILLED_SIZE | STRMOUT_OFFSET_SOURCE(STRMOUT_OFFSET_NONE);

   RUN(PKT3_STRMOUT_BUFFER_UPDATE, STRMOUT_OFFSET_SOURCE(STRMOUT_OFFSET_FROM_PACKET), 0, 0, 6, 0);
   RUN(PKT3_STRMOUT_BUFFER_UPDATE, store, WORDS(ADDRESS), 0, 0);
   RUN(PKT3_STRMOUT_BUFFER_UPDATE, store | STRMOUT_DATA_TYPE(1), WORDS(ADDRESS + 4), 0, 0);
   CHECK_EQ(data[0], 6);
   CHECK_EQ(data[1], 24);
}

/* No vertex is drawn, so the draw needs no shaders. */
static void
test_indirect_draw(void)
{
   uint32_t *args = reset("indirect draw");
   const unsigned sgprs = R_00B130_SPI_SHADER_USER_DATA_VS_0;
   const unsigned index = (sgprs - SI_SH_REG_OFFSET) / 4;

   memcpy(&args[2], (uint32_t[]){0, 1, 30, 40, 50}, 5 * sizeof(*args));
   RUN(PKT3_SET_BASE, 1, WORDS(ADDRESS));
   RUN(PKT3_DRAW_INDIRECT, 8, index + 1, index + 3, 0);
   CHECK_EQ(sim_reg(card, sgprs + 4), 30);
   CHECK_EQ(sim_reg(card, sgprs + 12), 40);
   RUN(PKT3_DRAW_INDEX_INDIRECT, 8, index + 1, index + 3, 0);
   CHECK_EQ(sim_reg(card, sgprs + 4), 40);
   CHECK_EQ(sim_reg(card, sgprs + 12), 50);
}

static void
test_unknown(void)
{
   reset("what is not modelled");
   CHECK_STOPS(RUN(PKT3_DMA_DATA, 0), "unknown", "opcode 0x50");
   CHECK_STOPS(RUN(SIM_OP_SET_RESOURCE, 0, 0), "unknown", "opcode 0x6d");
   CHECK_STOPS(RUN(PKT3_SET_SH_REG, 0x1c / 4, 0), "unknown", "register 0x0b01c");
   CHECK_STOPS(
      RUN(PKT3_SET_CONTEXT_REG, (R_0286CC_SPI_PS_INPUT_ENA - SI_CONTEXT_REG_OFFSET) / 4, 0xa),
      "unknown", "bits 0x8 of register 0x286cc");
   CHECK_STOPS(RUN(PKT3_COPY_DATA, COPY_DATA_SRC_SEL(COPY_DATA_PERF), 0, 0, 0, 0), "unknown",
               "address space 4");
}

int
main(void)
{
   test_mappings();
   test_transfers();
   test_stream_out_size();
   test_indirect_draw();
   test_unknown();
   return card_finish();
}
