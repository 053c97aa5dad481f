#include "core/topology.h"

#include <stdlib.h>

bool fl_topology_linked(const fl_topology *topology, uint32_t node, uint32_t other) {
    if (!topology->neighbor_starts)
        return false;
    size_t low = topology->neighbor_starts[node], high = topology->neighbor_starts[node + 1];
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (topology->neighbors[middle] == other)
            return true;
        if (topology->neighbors[middle] < other)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

void fl_topology_free(fl_topology *topology) {
    fl_names_free(&topology->nodes);
    fl_names_free(&topology->groups);
    free(topology->placements);
    free(topology->neighbor_starts);
    free(topology->neighbors);
    *topology = (fl_topology){0};
}
