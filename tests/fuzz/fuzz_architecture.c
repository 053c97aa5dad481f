/* The input as a site's architecture model. One that loads must be able to judge any claim. */
#include "agent/assessor.h"
#include "core/json.h"
#include "core/yaml.h"

#include <stdlib.h>

static const fl_event_type types[] = {
    {"pump_failed", "", FL_SUBSYSTEM_POWER_COOLING, FL_SEVERITY_CRITICAL, FL_ORIGIN_RULE},
    {"pump_slow", "", FL_SUBSYSTEM_POWER_COOLING, FL_SEVERITY_WARNING, FL_ORIGIN_RULE},
    {"gpu_reset", "", FL_SUBSYSTEM_GPU, FL_SEVERITY_ERROR, FL_ORIGIN_RULE},
    {"unlisted", "", FL_SUBSYSTEM_INTERCONNECT, FL_SEVERITY_INFO, FL_ORIGIN_RULE, FL_ROLE_RECOVERY},
    {"door_open", "", FL_SUBSYSTEM_UNKNOWN, FL_SEVERITY_UNKNOWN, FL_ORIGIN_TABLE},
};

static void judge(const fl_assessor *assessor, const fl_claim *claim) {
    fl_arena arena = {0};
    fl_assessment assessment;
    fl_error error;
    if (fl_assess_claim(assessor, claim, &arena, &assessment, &error) != FL_OK)
        abort();
    json_t *stored = fl_assessment_to_json(&assessment);
    if (!stored)
        abort();
    for (size_t i = 0; i < assessment.command_count; i++)
        if (!fl_assessor_vet(assessor, assessment.commands[i].command).vetted)
            abort();
    json_decref(stored);
    fl_arena_free(&arena);
}

/* Loading the built-in models takes far longer than finding that the input is no YAML. */
static bool has_a_name(fl_text input) {
    fl_arena arena = {0};
    const fl_yaml *root = NULL;
    fl_error error;
    const bool named =
        fl_yaml_parse(&arena, "site.yaml", input, &root, &error) == FL_OK && fl_yaml_get(root, "name");
    fl_arena_free(&arena);
    return named;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fl_site_knowledge site = {{"site.yaml", {(const char *)data, size}}};
    fl_assessor *assessor = NULL;
    fl_error error;
    if (!has_a_name(site.architecture.content))
        return 0;
    if (fl_assessor_new(&site, &assessor, &error) != FL_OK) {
        if (!fl_text_starts_with(fl_text_of(error.message), "site.yaml:"))
            abort();
        return 0;
    }
    for (size_t cause = 0; cause < FL_COUNT_OF(types); cause++)
        for (size_t effect = 0; effect < FL_COUNT_OF(types); effect++)
            judge(assessor, &(fl_claim){&types[cause], &types[effect], (fl_scope)(size % FL_SCOPE_COUNT), 1});
    fl_assessor_free(assessor);
    return 0;
}
