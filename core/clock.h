/* The clocks that work is timed by, and the time of day. */
#ifndef FL_CORE_CLOCK_H
#define FL_CORE_CLOCK_H

#include "core/calendar.h"

#include <time.h>

static inline double fl_seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Seconds since some fixed moment. They never go back. */
static inline double fl_clock_seconds(void) {
    return fl_seconds_on(CLOCK_MONOTONIC);
}

/* Processor time so far. */
static inline double fl_thread_seconds(void) {
    return fl_seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static inline double fl_process_seconds(void) {
    return fl_seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static inline fl_time fl_clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * FL_SECOND + now.tv_nsec / 1000;
}

#endif
