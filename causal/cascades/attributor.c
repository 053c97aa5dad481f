#include "causal/cascades/attributor.h"

#include "causal/cascades/experience.h"
#include "causal/cascades/known.h"
#include "causal/cascades/learned.h"

#include <math.h>
#include <stdlib.h>

/* The repeats of one type, on one node or on many, say at most this many times as much as the best of them.
 */
static const double REPEATS_WORTH = 2;
/* A line about a job names one of its nodes, but the trouble may have come from another. */
static const double ON_OTHER_NODES = 0.5;

fl_status fl_attributor_build(const fl_onsets *onsets, const fl_attribution *model, fl_attributor *attributor,
                              fl_error *error) {
    *attributor = (fl_attributor){.history = onsets->history, .onsets = onsets, .model = model};
    if (!fl_index_kernels(attributor))
        return FL_NO_MEMORY(error);
    if (!model->priors.types)
        return FL_OK;
    FL_TRY(fl_surroundings_build(onsets, &model->priors, &attributor->surroundings, error));
    return fl_index_distant_causes(attributor) ? FL_OK : FL_NO_MEMORY(error);
}

void fl_attributor_free(fl_attributor *attributor) {
    for (size_t i = 0; attributor->outlasting && i < attributor->history->catalog.count * FL_SCOPE_COUNT; i++)
        free(attributor->outlasting[i]);
    free(attributor->outlasting);
    free(attributor->kernel_starts);
    free(attributor->depths);
    fl_distant_causes_free(&attributor->distant);
    fl_surroundings_free(&attributor->surroundings);
    *attributor = (fl_attributor){0};
}

fl_effect fl_effect_of(const fl_attributor *attributor, uint32_t episode) {
    const fl_episode *own = &attributor->history->episodes[episode];
    const fl_event_type *type = &attributor->history->catalog.types[own->type];
    const fl_job *job = fl_job_of(attributor->history, own);
    const bool names_the_node = job && job->failed_node != FL_NONE;
    return (fl_effect){.episode = episode,
                       .type = own->type,
                       .kind = fl_type_kind(type),
                       .when = {own->start, own->start},
                       .place = own->first,
                       .node = own->node,
                       .job = job,
                       .on_other_nodes = own->job_wide ? 1
                                         : type->role == FL_ROLE_JOB_FAILURE && !names_the_node
                                             ? ON_OTHER_NODES
                                             : 0};
}

static void weigh_known(const fl_attributor *attributor, const fl_effect *effect, fl_causes *known) {
    const fl_episode *episodes = attributor->history->episodes;
    known->count = 0;
    fl_find_known_causes(attributor, effect, known);
    double odds[FL_MOST_CANDIDATES] = {0};
    for (size_t i = 0; i < known->count; i++) {
        const fl_candidate *item = &known->items[i];
        odds[i] = item->basis == FL_BASIS_STATED
                      ? item->probability
                      : fl_experience_odds(attributor->model, episodes[item->episode].type, effect->type,
                                           item->probability);
    }
    for (size_t i = 0; i < known->count; i++) {
        double best = 0, sum = 0;
        for (size_t j = 0; j < known->count; j++) {
            if (episodes[known->items[j].episode].type == episodes[known->items[i].episode].type) {
                best = fmax(best, odds[j]);
                sum += odds[j];
            }
        }
        known->items[i].probability = sum > 0 ? odds[i] * fmin(1, REPEATS_WORTH * best / sum) : 0;
    }
}

/* A link that is both learned and known counts once, at the better odds, and no longer hangs on its edge's
 * confidence if knowledge alone would carry it. */
static void add_known(fl_causes *causes, size_t learned, const fl_candidate *known) {
    fl_candidate *same = causes->items;
    while (same < causes->items + learned && same->episode != known->episode)
        same++;
    if (same < causes->items + learned) {
        same->basis = known->probability >= 1 ? known->basis : same->basis;
        same->probability = fmax(same->probability, known->probability);
        same->route = known->route;
        same->way = known->way;
    } else if (causes->count < FL_MOST_CANDIDATES && known->probability > 0) {
        causes->items[causes->count++] = *known;
    }
}

void fl_weigh_effect(const fl_attributor *attributor, const fl_effect *effect, fl_causes *causes) {
    causes->count = 0;
    causes->none = 1;
    if (effect->episode != FL_NONE)
        fl_find_learned_causes(attributor, effect->episode, causes);
    const size_t learned = causes->count;
    fl_causes known;
    weigh_known(attributor, effect, &known);
    for (size_t i = 0; i < known.count; i++)
        add_known(causes, learned, &known.items[i]);
    double total = 1;
    for (size_t i = 0; i < causes->count; i++)
        total += causes->items[i].probability;
    for (fl_candidate *item = causes->items; item < causes->items + causes->count; item++) {
        /* However well the times fit, a learned link is no surer than its edge. */
        item->probability *=
            (item->basis == FL_BASIS_LEARNED ? attributor->model->kernels[item->kernel].confidence : 1) /
            total;
        causes->none -= item->probability;
    }
    causes->none = FL_MAX(causes->none, 0);
}

void fl_weigh_causes(const fl_attributor *attributor, uint32_t episode, fl_causes *causes) {
    const fl_effect effect = fl_effect_of(attributor, episode);
    fl_weigh_effect(attributor, &effect, causes);
}
