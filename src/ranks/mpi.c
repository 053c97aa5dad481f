/* Every exchange opens with a roll call. A rank that failed answers the next one with its failure, whichever
 * exchange the others meant, and after that nobody calls again. So no rank waits for ever. */
#include "src/ranks/ranks.h"

#include "core/memory.h"

#include <mpi.h>
#include <sched.h>
#include <time.h>

enum {
    LARGEST_MESSAGE = 1 << 28,
    EAGER_POLLS = 2000,
    POLL_PAUSE_NS = 500000
};

static bool started, broken;
static int own_rank, rank_count = 1;

/* MPI's own wait spins, which would take a CPU from the rank that merges or writes the report. */
static bool reduce_patiently(unsigned char *bytes, int length) {
    MPI_Request request;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): MPI_IN_PLACE is defined so
    int result = MPI_Iallreduce(MPI_IN_PLACE, bytes, length, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD, &request);
    int done = 0;
    for (uint64_t polls = 0; result == MPI_SUCCESS && !done; polls++) {
        if (polls > EAGER_POLLS)
            nanosleep(&(struct timespec){.tv_nsec = POLL_PAUSE_NS}, NULL);
        else if (polls > 0)
            sched_yield();
        result = MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
    }
    return MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_SUCCESS && result == MPI_SUCCESS;
}

static void call_roll(bool failed) {
    unsigned char any_failed = failed;
    if (!broken)
        broken = !reduce_patiently(&any_failed, 1) || any_failed;
}

static fl_status combine(void *bytes, size_t length, fl_error *error) {
    call_roll(false);
    for (size_t sent = 0; !broken && sent < length; sent += LARGEST_MESSAGE)
        broken = !reduce_patiently((unsigned char *)bytes + sent,
                                   (int)FL_MIN(length - sent, (size_t)LARGEST_MESSAGE));
    return broken ? FL_FAIL(error, FL_ERR_ELSEWHERE, "another rank failed") : FL_OK;
}

fl_status ranks_start(fl_error *error) {
    int threading;
    started = MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading) == MPI_SUCCESS;
    if (!started || MPI_Comm_rank(MPI_COMM_WORLD, &own_rank) != MPI_SUCCESS ||
        MPI_Comm_size(MPI_COMM_WORLD, &rank_count) != MPI_SUCCESS)
        return FL_FAIL(error, FL_ERR_REMOTE, "cannot start MPI");
    return FL_OK;
}

fl_team ranks_team(void) {
    return (fl_team){.rank = (size_t)own_rank, .ranks = (size_t)rank_count, .combine = combine};
}

bool ranks_finish(bool succeeded) {
    if (!started)
        return false;
    call_roll(!succeeded);
    return MPI_Finalize() == MPI_SUCCESS && !broken;
}
