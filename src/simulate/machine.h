/* The simulated Cray EX: two nodes to a blade, 16 to a chassis and 128 to a cabinet, named by xname. */
#ifndef FL_SRC_SIMULATE_MACHINE_H
#define FL_SRC_SIMULATE_MACHINE_H

#include "core/memory.h"
#include "core/vocabulary.h"

#include <stdint.h>

typedef enum {
    SIM_NODE,
    SIM_SWITCH,  /* its controller; four to a chassis */
    SIM_CHASSIS, /* its controller */
    SIM_SERVER,  /* a file server */
    SIM_PART_COUNT,
} sim_part;

typedef struct {
    uint32_t nodes;
    fl_text *names[SIM_PART_COUNT];
} sim_machine;

/* Consecutive nodes. */
typedef struct {
    uint32_t first, count;
} sim_span;

bool sim_machine_build(fl_arena *arena, uint32_t nodes, sim_machine *machine);
uint32_t sim_machine_count(const sim_machine *machine, sim_part part);

/* The nodes that share a node, blade, chassis, cabinet or machine scope with a part. */
sim_span sim_machine_reach(const sim_machine *machine, sim_part part, uint32_t index, fl_scope scope);

#endif
