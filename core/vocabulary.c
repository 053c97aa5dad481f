#include "core/vocabulary.h"

const char *const fl_subsystem_names[] = {"gpu",        "cpu",      "memory", "pcie",      "interconnect",
                                          "filesystem", "storage",  "kernel", "scheduler", "power_cooling",
                                          "runtime",    "services", NULL};
const char *const fl_severity_names[] = {"info", "warning", "error", "critical", NULL};
const char *const fl_origin_names[] = {"rule", "mined", "table", NULL};
const char *const fl_scope_names[] = {"node", "link", "blade", "chassis", "cabinet", "job", "machine", NULL};

size_t fl_word_index(const char *const *words, fl_text word) {
    size_t index = 0;
    while (words[index] && !fl_text_is_nocase(word, words[index]))
        index++;
    return index;
}
