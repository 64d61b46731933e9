/* SPDX-License-Identifier: MIT */

/* Vertex fetches, random access targets and the DMA engine. */

#include "card.h"

#include "r600/evergreend.h"
#include "r600/r600_formats.h"

#include "surface/sim_rat.h"

#define RAT_STORE_TYPED     1
#define RAT_CMPXCHG_INT_RTN 36
#define RAT_ADD_RTN         39

static void
test_vertex_fetch(void)
{
   static const int16_t data[] = {1, 2, 3, -4, 5, 6, 7, 8};
   const uint32_t index[SIM_LANES] = {0, 1, 2, 0x40000000};
   uint32_t result[4][SIM_LANES];
   struct sim_vtx_request request = {
      .bank = SIM_BANK_FS,
      .format = {.data_format = FMT_16_16, .num_format = 1, .is_signed = true},
      .offset = 4,
      .mask = 0xf,
      .index = index,
   };

   card_reset("turks", "vertex fetch");
   const uint32_t words[8] = {
      card_buffer(sizeof(data), data)->address,
      12 - 1,
      S_030008_STRIDE(4),
      [7] = S_03001C_TYPE(V_03001C_SQ_TEX_VTX_VALID_BUFFER),
   };
   card_set_words(R_030000_RESOURCE0_WORD0 + EG_FETCH_CONSTANTS_OFFSET_FS * sizeof(words), words,
                  8);

   CHECK_EQ(sim_vertex_fetch(card, &request, result), 1);
   CHECK_EQ((int32_t)result[1][0], -4);
   CHECK_EQ(result[0][1], 5);
   CHECK_EQ(result[3][1], 1);
   CHECK_MSG(result[0][2] == 0, "the resource ends before the buffer does");
   CHECK_MSG(result[0][3] == 0, "an address must not wrap");

   request.resource = 32;
   CHECK_STOPS(sim_vertex_fetch(card, &request, result), "bounds", "resource 32");
}

static void
test_rat(const char *chip, unsigned expected_operand)
{
   uint32_t index[SIM_LANES] = {1, 1, 1, 5000}, data[4][SIM_LANES] = {{5, 6, 7, 8}, {0, 1, 2, 3}};
   struct sim_rat_request request = {
      .op = RAT_ADD_RTN,
      .mask = 0xd,
      .index = {index, index, index, index},
      .data = {data[0], data[1], data[2], data[3]},
   };

   card_reset(chip, "RAT");
   const struct sim_buffer *target = card_buffer(SIM_PAGE_SIZE, NULL);
   const struct sim_buffer *returns = card_buffer(16, (uint32_t[]){9, 9, 9, 9});
   const uint32_t *values = (uint32_t *)target->data, *returned = (uint32_t *)returns->data;
   card_set(R_028C60_CB_COLOR0_BASE, target->address >> 8);
   card_set(R_028B9C_CB_IMMED0_BASE, returns->address >> 8);
   card_set(R_028C78_CB_COLOR0_DIM, 3);
   card_set(R_028C70_CB_COLOR0_INFO, S_028C70_RAT(1) | S_028C70_FORMAT(V_028C70_COLOR_32) |
                                        S_028C70_NUMBER_TYPE(V_028C70_NUMBER_UINT));

   sim_rat_execute(card, &request);
   CHECK_EQ(values[1], 12);
   CHECK(!memcmp(returned, (uint32_t[]){0, 9, 5, 0}, 16));

   request.op = RAT_CMPXCHG_INT_RTN;
   data[expected_operand][2] = 12;
   sim_rat_execute(card, &request);
   CHECK_EQ(values[1], 7);

   request.op = 3;
   CHECK_STOPS(sim_rat_execute(card, &request), "unknown", "RAT operation 3");
   request.op = RAT_STORE_TYPED;
   card_set(R_028C78_CB_COLOR0_DIM, 9999);
   CHECK_STOPS(sim_rat_execute(card, &request), "rat-bounds", "element 5000");
}

static void
test_dma(void)
{
   enum {
      PITCH = 16,
      ROWS = 8,
      DWORDS = PITCH * ROWS
   };
   uint32_t picture[DWORDS];

   card_reset("turks", "DMA");
   for (unsigned i = 0; i < DWORDS; i++)
      picture[i] = i;
   const struct sim_buffer *linear = card_buffer(sizeof(picture), picture);
   const struct sim_buffer *tiled = card_buffer(sizeof(picture), NULL);
   const struct sim_buffer *back = card_buffer(sizeof(picture), NULL);
   const uint64_t relocs[] = {linear->address, tiled->address, tiled->address, back->address};

   const uint32_t header = DMA_PACKET(DMA_PACKET_COPY, EG_DMA_COPY_TILED, DWORDS);
   const uint32_t surface = V_028C70_ARRAY_1D_TILED_THIN1 << 27 | 2 << 24, detile = 1u << 31;
   const uint32_t there_and_back[2][10] = {
      {header, 0, surface, 1, 1, [9] = DMA_PACKET(DMA_PACKET_NOP, 0, 0)},
      {header, 0, surface | detile, 1, 1, [9] = DMA_PACKET(DMA_PACKET_NOP, 0, 0)},
   };
   sim_dma_execute(card, (const uint32_t *)there_and_back, 20, relocs, 4);
   CHECK_MSG(((uint32_t *)tiled->data)[8] == PITCH, "a tile's second row follows its first");
   CHECK(!memcmp(back->data, picture, sizeof(picture)));

   uint32_t bytes[] = {DMA_PACKET(DMA_PACKET_COPY, EG_DMA_COPY_BYTE_ALIGNED, 1), 1, 12, 0, 0};
   sim_dma_execute(card, bytes, 5, relocs, 2);
   CHECK_EQ(((uint32_t *)tiled->data)[0], 0x300);

   CHECK_STOPS(sim_dma_execute(card, bytes, 4, relocs, 2), "bounds", "end of its submission");
   CHECK_STOPS(sim_dma_execute(card, bytes, 5, relocs, 1), "bounds", "relocations");
   bytes[1] = SIM_PAGE_SIZE;
   CHECK_STOPS(sim_dma_execute(card, bytes, 5, relocs, 2), "bounds", "DMA destination");
   bytes[0] = DMA_PACKET(DMA_PACKET_TRAP, 0, 0);
   CHECK_STOPS(sim_dma_execute(card, bytes, 5, relocs, 2), "unknown", "0x70000000");
}

int
main(void)
{
   test_vertex_fetch();
   test_rat("turks", 3);
   test_rat("cayman", 2);
   test_dma();
   return card_finish();
}
