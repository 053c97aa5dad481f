/* How many threads this process may keep busy. */
#ifndef FL_SRC_CPUS_H
#define FL_SRC_CPUS_H

#include <stddef.h>

/* OMP_NUM_THREADS if set; else the least of the CPU affinity, Slurm's grant and the cgroup's quota. */
size_t cpus_allowed(void);

/* The tightest CPU quota, rounded up, on the version 2 cgroup that the file `membership` names, or on one
 * above it, with the hierarchy mounted at `root`. SIZE_MAX for none. */
size_t cpus_in_cgroup(const char *membership, const char *root);

#endif
