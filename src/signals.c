#include "src/signals.h"

#include "core/memory.h"

#include <signal.h>
#include <stdatomic.h>

/* Slurm and other schedulers warn of a time limit with the last three. */
static const int held[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

static struct sigaction usual[FL_COUNT_OF(held)];
static atomic_bool arrived[NSIG];

static void note_arrival(int number) {
    arrived[number] = true;
}

/* A mask would not do: the signal would go to one of the threads that OpenMP and OpenBLAS keep. */
void signals_hold(void) {
    const struct sigaction action = {.sa_handler = note_arrival, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < FL_COUNT_OF(held); i++)
        sigaction(held[i], &action, &usual[i]);
}

void signals_release(void) {
    for (size_t i = 0; i < FL_COUNT_OF(held); i++) {
        sigaction(held[i], &usual[i], NULL);
        if (atomic_exchange(&arrived[held[i]], false))
            raise(held[i]);
    }
}
