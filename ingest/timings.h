/* Where the processor time of an ingest or a merge went. */
#ifndef FL_INGEST_TIMINGS_H
#define FL_INGEST_TIMINGS_H

#include "core/observer.h"

/* Those of ingest/pipeline.h, and the work before and after it. */
typedef enum {
    FL_STAGE_START,
    FL_STAGE_OPEN,
    FL_STAGE_READ,
    FL_STAGE_PREPARE,
    FL_STAGE_LINK,
    FL_STAGE_SEAL,
    FL_STAGE_PACK, /* the part of the three below that store/packing.h shares out */
    FL_STAGE_COMMIT,
    FL_STAGE_COPIES,
    FL_STAGE_FINISH,
    FL_STAGE_COUNT
} fl_ingest_stage;

typedef struct {
    double seconds[FL_STAGE_COUNT];
} fl_stage_timings;

/* A note for each stage, and one on the speed-up that the stages which run on one thread allow. */
void fl_stage_timings_tell(const fl_stage_timings *timings, const fl_observer *observer);

#endif
