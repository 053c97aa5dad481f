#include "src/simulate/agenda.h"

#include "core/memory.h"

void sim_agenda_add(sim_agenda *agenda, sim_item item) {
    if (!FL_RESERVE(agenda->items, agenda->capacity, agenda->count + 1)) {
        agenda->failed = true;
        return;
    }
    size_t hole = agenda->count++;
    for (; hole > 0 && agenda->items[(hole - 1) / 2].time > item.time; hole = (hole - 1) / 2)
        agenda->items[hole] = agenda->items[(hole - 1) / 2];
    agenda->items[hole] = item;
}

bool sim_agenda_take(sim_agenda *agenda, sim_item *item) {
    if (agenda->count == 0)
        return false;
    sim_item *items = agenda->items;
    *item = items[0];
    const sim_item last = items[--agenda->count];
    size_t hole = 0;
    for (size_t child = 1; child < agenda->count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < agenda->count && items[child + 1].time < items[child].time;
        if (items[child].time >= last.time)
            break;
        items[hole] = items[child];
    }
    items[hole] = last;
    return true;
}
