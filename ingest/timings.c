#include "ingest/timings.h"

#include "core/memory.h"

typedef enum {
    PARALLEL,
    IN_ORDER, /* one thread at a time, beside the other stages */
    ALONE,    /* one thread, while nothing else runs */
} manner;

static const struct {
    const char *name;
    manner runs;
} stages[FL_STAGE_COUNT] = {
    [FL_STAGE_START] = {"start", ALONE},      [FL_STAGE_OPEN] = {"open", PARALLEL},
    [FL_STAGE_READ] = {"read", IN_ORDER},     [FL_STAGE_PREPARE] = {"prepare", PARALLEL},
    [FL_STAGE_LINK] = {"link", IN_ORDER},     [FL_STAGE_SEAL] = {"seal", PARALLEL},
    [FL_STAGE_COMMIT] = {"commit", IN_ORDER}, [FL_STAGE_COPIES] = {"copies", ALONE},
    [FL_STAGE_PACK] = {"pack", PARALLEL},     [FL_STAGE_FINISH] = {"finish", ALONE},
};

static const double many_cores = 64;

void fl_stage_timings_tell(const fl_stage_timings *timings, const fl_observer *observer) {
    double total = 0, alone = 0, slowest = 0;
    for (size_t i = 0; i < FL_STAGE_COUNT; i++) {
        total += timings->seconds[i];
        alone += stages[i].runs == ALONE ? timings->seconds[i] : 0;
        slowest = FL_MAX(slowest, stages[i].runs == IN_ORDER ? timings->seconds[i] : 0);
    }
    for (size_t i = 0; i < FL_STAGE_COUNT; i++)
        fl_observer_note(observer, "stage %-7s %-8s %8.3f s %5.1f%%", stages[i].name,
                         stages[i].runs == PARALLEL ? "parallel" : "serial", timings->seconds[i],
                         100 * timings->seconds[i] / total);
    fl_observer_note(observer, "Computed from these, %.0f cores would be at most %.1f times as fast as one.",
                     many_cores, total / (alone + FL_MAX(slowest, (total - alone) / many_cores)));
}
