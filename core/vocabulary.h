/* The fixed word lists of the interface. Their spellings are part of the database and the output. */
#ifndef FL_CORE_VOCABULARY_H
#define FL_CORE_VOCABULARY_H

#include "core/text.h"

typedef enum {
    FL_SUBSYSTEM_GPU,
    FL_SUBSYSTEM_CPU,
    FL_SUBSYSTEM_MEMORY,
    FL_SUBSYSTEM_PCIE,
    FL_SUBSYSTEM_INTERCONNECT,
    FL_SUBSYSTEM_FILESYSTEM,
    FL_SUBSYSTEM_STORAGE,
    FL_SUBSYSTEM_KERNEL,
    FL_SUBSYSTEM_SCHEDULER,
    FL_SUBSYSTEM_POWER_COOLING,
    FL_SUBSYSTEM_RUNTIME,
    FL_SUBSYSTEM_SERVICES,
    FL_SUBSYSTEM_UNKNOWN, /* mined and table types; NULL in the database */
} fl_subsystem;

typedef enum {
    FL_SEVERITY_INFO,
    FL_SEVERITY_WARNING,
    FL_SEVERITY_ERROR,
    FL_SEVERITY_CRITICAL,
    FL_SEVERITY_UNKNOWN, /* mined and table types; NULL in the database */
} fl_severity;

typedef enum {
    FL_ORIGIN_RULE,
    FL_ORIGIN_MINED,
    FL_ORIGIN_TABLE,
} fl_origin;

typedef enum {
    FL_SCOPE_NODE,
    FL_SCOPE_LINK,
    FL_SCOPE_BLADE,
    FL_SCOPE_CHASSIS,
    FL_SCOPE_CABINET,
    FL_SCOPE_JOB,
    FL_SCOPE_MACHINE,
    FL_SCOPE_COUNT,
} fl_scope;

/* Indexed by the enums above and ended by NULL, which is also the name of an UNKNOWN value. */
extern const char *const fl_subsystem_names[];
extern const char *const fl_severity_names[];
extern const char *const fl_origin_names[];
extern const char *const fl_scope_names[];

/* The place of `word` in a NULL-ended list, ignoring case; the place of the NULL when it is absent. */
size_t fl_word_index(const char *const *words, fl_text word);

#endif
