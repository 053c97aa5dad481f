#include "src/cpus.h"

#include "core/files.h"
#include "core/memory.h"

#include <limits.h>
#include <omp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* "" for a file that cannot be read, which sets no limit. */
static const char *content_of(const char *path, fl_buffer *content) {
    fl_error ignored;
    fl_buffer_clear(content);
    return fl_file_read(path, content, &ignored) == FL_OK ? fl_buffer_cstring(content) : "";
}

/* cpu.max holds a quota and its period, or "max" for the quota. */
static size_t cpus_of_quota(const char *text) {
    char *rest;
    const unsigned long quota = strtoul(text, &rest, 10), period = strtoul(rest, NULL, 10);
    return quota && period ? (quota + period - 1) / period : SIZE_MAX;
}

size_t cpus_in_cgroup(const char *membership, const char *root) {
    fl_buffer content = {0};
    char group[PATH_MAX] = "";
    for (fl_text rest = fl_text_of(content_of(membership, &content)); rest.length > 0;) {
        const fl_text line = fl_text_cut(&rest, '\n');
        if (fl_text_starts_with(line, "0::"))
            snprintf(group, sizeof group, "%.*s/", FL_TEXT_ARGS(fl_text_skip(line, strlen("0::"))));
    }
    size_t cpus = SIZE_MAX;
    for (char *slash; (slash = strrchr(group, '/'));) {
        *slash = '\0';
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s/cpu.max", root, group);
        const size_t quota = cpus_of_quota(content_of(path, &content));
        cpus = FL_MIN(cpus, quota);
    }
    fl_buffer_free(&content);
    return cpus;
}

size_t cpus_allowed(void) {
    const size_t bound = (size_t)omp_get_max_threads();
    if (getenv("OMP_NUM_THREADS"))
        return bound;
    const char *slurm = getenv("SLURM_CPUS_PER_TASK");
    const size_t granted = slurm ? strtoul(slurm, NULL, 10) : 0;
    const size_t quota = cpus_in_cgroup("/proc/self/cgroup", "/sys/fs/cgroup");
    const size_t cpus = FL_MIN(bound, quota);
    return granted ? FL_MIN(cpus, granted) : cpus;
}
