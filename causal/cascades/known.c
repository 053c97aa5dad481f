#include "causal/cascades/known.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* How many episodes are looked at before an effect and after it, on each of its nodes. */
    LOOK_BACK = 96,
    LOOK_AHEAD = 48,
    NEAR_THE_SERVICE = 2, /* links: one that stops it, and one to its client */
    CROWD = 3             /* this many nodes with the same trouble at once have something in common */
};

#define HORIZON (2 * FL_DAY)
#define LATEST_REPORT (30 * FL_MINUTE)
#define BUFFER_DELAY (5 * FL_SECOND)
#define EXCERPT (2 * FL_HOUR)
#define CROWD_RADIUS (10 * FL_MINUTE)

/* These were set by reading public incident reports, and are the same for every site. */
static const double SYMPTOM_ODDS = 60, FAULT_ODDS = 20, ACTION_ODDS = 5;
static const double STATED = 4; /* the lines themselves tie the two together */
static const double GUESSED_PART = 0.5;
static const double SYMPTOM_BEFORE_FAULT = 0.25;
static const double LOGGED_LATE = 0.4;
static const double TIME_UNKNOWN = 0.2;
static const double OUTLIVED = 0.1;     /* it had gone on for long, with no harm done */
static const double LEFT_BROKEN = 0.3;  /* from before the job began */
static const double SMOULDERING = 0.04; /* a damaged part may be used only hours later */
static const double MENDED = 0.03;      /* a boot or a recovery came between */
static const double TIED = 0.7, PERHAPS_TIED = 0.15, HARDLY_TIED = 0.02;
static const double FAINTEST_ODDS = 0.04;

typedef struct {
    const fl_attributor *attributor;
    const fl_history *history;
    const fl_priors *priors;
    const fl_effect *effect;
    const fl_part *part; /* the effect's */
    fl_causes *causes;
} known_search;

static const fl_event_type *type_of(const known_search *search, const fl_episode *episode) {
    return &search->history->catalog.types[episode->type];
}

static int compare_nodes(const void *left, const void *right) {
    return FL_COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

bool fl_job_has_node(const fl_job *job, uint32_t node) {
    return job && job->node_count > 0 &&
           bsearch(&node, job->nodes, job->node_count, sizeof node, compare_nodes);
}

/* How far `node` counts as the effect's own. */
static double ownness(const fl_effect *effect, uint32_t node) {
    if (node == effect->node)
        return 1;
    return fl_job_has_node(effect->job, node) ? effect->on_other_nodes : 0;
}

static bool is_crowded(const known_search *search) {
    const fl_onsets *onsets = search->attributor->onsets;
    const fl_effect *effect = search->effect;
    const fl_period around = {effect->when.end - CROWD_RADIUS, effect->when.end + CROWD_RADIUS};
    const fl_onset_span alike =
        fl_onsets_within(fl_onsets_of(onsets, FL_SCOPE_MACHINE, effect->type), 0, around);
    uint32_t nodes[CROWD];
    size_t count = 0;
    for (size_t i = 0; i < FL_MIN(alike.count, (size_t)LOOK_BACK) && count < CROWD; i++) {
        const fl_episode *episode = &onsets->history->episodes[alike.items[i].episode];
        if (episode->job_wide)
            continue;
        nodes[count] = episode->node;
        size_t same = 0;
        while (nodes[same] != nodes[count])
            same++;
        count += same == count;
    }
    return count == CROWD;
}

static double tie_by_job(const known_search *search, const fl_episode *cause) {
    const fl_effect *effect = search->effect;
    const fl_onsets *onsets = search->attributor->onsets;
    if (effect->job)
        return fl_job_has_node(effect->job, cause->node) ? TIED : 0;
    const uint32_t job = fl_onsets_group(onsets, FL_SCOPE_JOB, effect->node, effect->when.end);
    if (job != FL_NONE && cause->job != FL_NONE)
        return cause->job == job ? TIED : 0;
    if (job != FL_NONE)
        return fl_job_has_node(&search->history->jobs[job], cause->node) ? TIED : 0;
    /* Without the scheduler's logs, two nodes of a small machine may well have shared a job. */
    return search->history->job_count > 0
               ? 0
               : fmin(PERHAPS_TIED, 2 / (double)search->history->topology.nodes.count);
}

static bool are_neighbours(const fl_topology *topology, uint32_t node, uint32_t other) {
    const size_t first = topology->neighbor_starts[node], count = topology->neighbor_starts[node + 1] - first;
    return bsearch(&other, topology->neighbors + first, count, sizeof other, compare_nodes) != NULL;
}

/* Where the site's topology is not known, only a fault of a shared part is likely to reach another node. */
static double tie_by_place(const known_search *search, const fl_episode *cause, fl_scope scope,
                           uint32_t node) {
    const fl_topology *topology = &search->history->topology;
    if (topology->neighbor_starts && are_neighbours(topology, cause->node, node))
        return TIED;
    const fl_scope widest = scope == FL_SCOPE_LINK ? FL_SCOPE_CABINET : scope;
    const uint32_t own = fl_topology_group(topology, widest, node),
                   other = fl_topology_group(topology, widest, cause->node);
    if (own != FL_NONE && other != FL_NONE)
        return own != other ? 0 : scope == FL_SCOPE_LINK ? HARDLY_TIED : TIED;
    if (topology->neighbor_starts && scope == FL_SCOPE_LINK)
        return 0;
    const fl_scope shared = fl_priors_part(search->priors, cause->type)->shared;
    const bool computes =
        fl_onsets_group(search->attributor->onsets, FL_SCOPE_JOB, cause->node, cause->start) != FL_NONE;
    return shared >= FL_SCOPE_CHASSIS && shared != FL_SCOPE_JOB && !computes ? PERHAPS_TIED : HARDLY_TIED;
}

static double tie_by_places(const known_search *search, const fl_episode *cause, fl_scope scope) {
    const fl_effect *effect = search->effect;
    double best = effect->node == FL_NONE ? 0 : tie_by_place(search, cause, scope, effect->node);
    for (size_t i = 0;
         effect->job && effect->on_other_nodes > 0 && i < effect->job->node_count && best < TIED; i++)
        best = fmax(best, effect->on_other_nodes * tie_by_place(search, cause, scope, effect->job->nodes[i]));
    return best;
}

static bool is_central(const known_search *search, uint32_t node) {
    return search->attributor->surroundings.services[node] != 0 ||
           fl_is_stand_in(&search->history->topology, node);
}

/* A node that is not known to serve may still do so, if many clients at once miss just that service. */
static double tie_by_service(const known_search *search, const fl_episode *cause, uint32_t service,
                             const fl_known_route *route) {
    if (fl_surroundings_serves(&search->attributor->surroundings, cause->node, service) ||
        fl_is_stand_in(&search->history->topology, cause->node))
        return TIED;
    const bool computes =
        fl_onsets_group(search->attributor->onsets, FL_SCOPE_JOB, cause->node, cause->start) != FL_NONE;
    return computes                                                  ? 0
           : route->length <= NEAR_THE_SERVICE && is_crowded(search) ? PERHAPS_TIED
                                                                     : HARDLY_TIED / (1 + route->length);
}

/* How likely it is that trouble on another node could take this way to the effect. */
static double tie_from_afar(const known_search *search, const fl_episode *cause, size_t way,
                            const fl_known_route *route) {
    const uint32_t part = search->priors->types[cause->type].part;
    if (way == FL_SCOPE_JOB)
        return tie_by_job(search, cause);
    /* Another node's symptom is a sibling of this one's, unless that node serves it. */
    const uint32_t service = way == FL_WAY_SERVICE ? route->service : part;
    if (fl_type_kind(type_of(search, cause)) == FL_KIND_SYMPTOM &&
        !(search->priors->servers[service] && search->priors->servers[service][cause->node]))
        return 0;
    double tie = 0;
    if (way == FL_WAY_SERVICE || (way == FL_SCOPE_MACHINE && search->priors->servers[part]))
        tie = tie_by_service(search, cause, service, route);
    else if (way == FL_SCOPE_MACHINE)
        tie = search->priors->parts[part].shared != FL_SCOPE_MACHINE ? HARDLY_TIED
              : is_central(search, cause->node)                      ? TIED
                                                                     : PERHAPS_TIED;
    else
        tie = tie_by_places(search, cause, (fl_scope)way);
    /* What the switches and servers say of one silent node comes of its death, which is noticed later. */
    if (tie > 0 && search->part->silence && !is_crowded(search))
        tie *= HARDLY_TIED;
    return tie * search->attributor->surroundings.rarity[cause - search->history->episodes];
}

static bool is_logged_first(const fl_episode *cause, const fl_effect *effect, fl_time tick) {
    const fl_time lag = effect->when.end - cause->start;
    if (lag > 0)
        return true;
    if (cause->first.source == effect->place.source)
        return lag == 0 && cause->first.line < effect->place.line;
    return lag > -tick;
}

/* A node that was given a job after the effect was still alive then. */
static bool took_a_job_since(const known_search *search, const fl_episode *death) {
    const uint32_t job = fl_onsets_group(search->attributor->onsets, FL_SCOPE_JOB, death->node, death->start);
    return job != FL_NONE && search->history->jobs[job].period.start > search->effect->when.end + FL_MINUTE;
}

/* A cause may be logged after its effect only where the reverse link is out of the question. */
static double late_fit(const known_search *search, const fl_episode *cause) {
    const fl_part *part = fl_priors_part(search->priors, cause->type);
    const fl_known_route *reverse = fl_priors_routes(search->priors, search->effect->type, cause->type);
    const bool reports_the_past = part->late > 0 && part != search->part;
    if (cause->start - search->effect->when.end > FL_MAX(part->late, BUFFER_DELAY))
        return 0;
    if (part->silence && took_a_job_since(search, cause))
        return 0;
    if (part == search->part)
        return search->effect->kind == FL_KIND_SYMPTOM &&
                       fl_type_kind(type_of(search, cause)) == FL_KIND_FAULT
                   ? LOGGED_LATE
                   : 0;
    return reports_the_past || !reverse || reverse[FL_SCOPE_NODE].strength < 0.1F ? LOGGED_LATE : 0;
}

static double fading(fl_time lag, const fl_known_route *route) {
    const double seconds = fl_seconds(FL_MAX(lag, 0));
    const double lags = seconds / route->lag_s;
    return seconds > route->within_s ? 0 : 1 / (1 + lags * lags);
}

/* Whether the node booted, or the cause's part recovered, after the cause and well before `until`. */
static bool was_mended(const known_search *search, const fl_episode *cause, fl_time until, bool by_recovery) {
    const fl_episode_list list = fl_surroundings_of(&search->attributor->surroundings, cause->node);
    const size_t first = fl_episodes_until(search->history, list, cause->end);
    for (size_t i = first; i < FL_MIN(list.count, first + LOOK_BACK); i++) {
        const fl_episode *later = &search->history->episodes[list.episodes[i]];
        const fl_role role = type_of(search, later)->role;
        if (later->start >= until)
            break;
        if (role == FL_ROLE_BOOT ||
            (by_recovery && fl_role_is_recovery(role) &&
             search->priors->types[later->type].part == search->priors->types[cause->type].part))
            return true;
    }
    return false;
}

/* A job inherits what was left broken on its nodes, and meets it as it starts. */
static double inherited_fit(const known_search *search, const fl_episode *cause,
                            const fl_known_route *route) {
    const fl_time began = search->effect->job->period.start;
    if (!fl_priors_part(search->priors, cause->type)->lasts || began - cause->end > FL_DAY ||
        was_mended(search, cause, began, true))
        return 0;
    return LEFT_BROKEN * fading(search->effect->when.end - began, route);
}

/* A short log was cut around the failure. A long one always holds some trouble on some server. */
static double untimed_fit(const known_search *search, const fl_episode *cause, const fl_known_route *route,
                          bool local) {
    const fl_time earliest = search->effect->when.start;
    if (cause->end < earliest - fl_time_from_seconds(route->lag_s))
        return 0;
    const fl_period logged = search->history->period;
    const double span = fl_seconds(logged.end) - fl_seconds(FL_MAX(earliest, logged.start));
    return local || span <= fl_seconds(EXCERPT) ? TIME_UNKNOWN : TIME_UNKNOWN * fl_seconds(EXCERPT) / span;
}

static double time_fit(const known_search *search, const fl_episode *cause, const fl_known_route *route,
                       bool local) {
    const fl_effect *effect = search->effect;
    const fl_event_type *type = type_of(search, cause);
    if (effect->when.end == FL_TIME_MAX)
        return untimed_fit(search, cause, route, local);
    if (!is_logged_first(cause, effect,
                         FL_MAX(type->resolution, search->history->catalog.types[effect->type].resolution)))
        return late_fit(search, cause);
    const fl_time lag = effect->when.end - cause->end;
    if (local && effect->job && effect->job->period.start != FL_NO_TIME &&
        cause->end < effect->job->period.start - BUFFER_DELAY && !fl_type_is_death(type) &&
        !fl_priors_part(search->priors, cause->type)->silence)
        return fmax(inherited_fit(search, cause, route),
                    type->blame == FL_BLAME_APPLICATION ? 0 : LEFT_BROKEN * fading(lag, route));
    double fit = fading(lag, route);
    if (local && effect->job && route->length <= 2 && fl_seconds(lag) < route->within_s &&
        fl_priors_part(search->priors, cause->type)->lasts)
        fit = fmax(fit, SMOULDERING);
    if (cause->end >= effect->when.start && effect->when.start < effect->when.end)
        fit = fmax(fit, TIME_UNKNOWN);
    if (effect->when.end - cause->start > FL_MAX(FL_BOUT, 6 * fl_time_from_seconds(route->lag_s)) &&
        !fl_priors_part(search->priors, cause->type)->lasts)
        fit *= OUTLIVED;
    if (fit > 0 && local && !search->part->silence && search->part->late == 0 &&
        was_mended(search, cause, effect->when.start - (search->part->waits ? 0 : CROWD_RADIUS / 2), true))
        fit *= MENDED;
    return fit;
}

static const double by_severity[] = {[FL_SEVERITY_INFO] = 0.3,
                                     [FL_SEVERITY_WARNING] = 0.5,
                                     [FL_SEVERITY_ERROR] = 1,
                                     [FL_SEVERITY_CRITICAL] = 1.5,
                                     [FL_SEVERITY_UNKNOWN] = 0.3};

static double odds_of_kind(fl_kind effect) {
    return effect == FL_KIND_SYMPTOM ? SYMPTOM_ODDS : effect == FL_KIND_FAULT ? FAULT_ODDS : ACTION_ODDS;
}

/* The odds that the two types give, whatever lies between them. */
static double type_odds(const known_search *search, const fl_episode *cause) {
    const fl_event_type *type = type_of(search, cause);
    const fl_kind kind = fl_type_kind(type), effect_kind = search->effect->kind;
    double odds = odds_of_kind(effect_kind);
    odds *= kind == FL_KIND_ACTION || search->priors->types[cause->type].warning
                ? 1
                : by_severity[type->severity];
    odds *= kind == FL_KIND_SYMPTOM && effect_kind != FL_KIND_SYMPTOM ? SYMPTOM_BEFORE_FAULT : 1;
    odds *= search->priors->types[cause->type].guessed ? GUESSED_PART : 1;
    return search->priors->types[search->effect->type].guessed && effect_kind != FL_KIND_SYMPTOM
               ? odds * GUESSED_PART
               : odds;
}

static bool may_cause(const known_search *search, uint32_t id) {
    const fl_effect *effect = search->effect;
    const fl_episode *cause = &search->history->episodes[id];
    const fl_part *part = fl_priors_part(search->priors, cause->type);
    if (!part || cause->type == effect->type || fl_type_kind(type_of(search, cause)) == FL_KIND_STATUS ||
        fl_are_of_other_jobs(search->history, cause, effect))
        return false;
    const fl_job *job = fl_job_of(search->history, cause);
    if (job && part->in_output && effect->subject && strcmp(job->id, effect->subject->id) != 0)
        return false;
    if (job && job->until != FL_NO_TIME && job->until + CROWD_RADIUS < effect->when.start)
        return false;
    for (size_t i = 0; i < effect->output_count; i++)
        if (cause->first.source == effect->outputs[i])
            return false;
    const fl_blame blame = type_of(search, cause)->blame;
    return !effect->from_output || !part->in_output || blame == FL_BLAME_HARDWARE || blame == FL_BLAME_SYSTEM;
}

/* The lines name the same job, or the job's line names the node that died. */
static bool is_stated(const known_search *search, const fl_episode *cause) {
    const fl_job *job = search->effect->job;
    if (!job)
        return false;
    const bool died = type_of(search, cause)->role == FL_ROLE_NODE_DOWN ||
                      fl_priors_part(search->priors, cause->type)->silence;
    if (job->failed_node == cause->node && died && fl_type_kind(type_of(search, cause)) == FL_KIND_SYMPTOM)
        return true;
    return fl_job_of(search->history, cause) && !search->part->waits;
}

static void keep(fl_causes *causes, fl_candidate candidate) {
    if (causes->count < FL_MOST_CANDIDATES) {
        causes->items[causes->count++] = candidate;
        return;
    }
    fl_candidate *weakest = causes->items;
    for (fl_candidate *item = causes->items; item < causes->items + causes->count; item++)
        weakest = item->probability < weakest->probability ? item : weakest;
    if (weakest->probability < candidate.probability)
        *weakest = candidate;
}

static double tie(const known_search *search, const fl_episode *cause, size_t way,
                  const fl_known_route *route, double own) {
    if (way == FL_SCOPE_NODE)
        return own;
    if (cause->node != search->effect->node)
        return tie_from_afar(search, cause, way, route);
    return way == FL_WAY_SERVICE ? tie_by_service(search, cause, route->service, route) : 0;
}

/* `own` is how far the episode's node counts as the effect's. */
static void consider(const known_search *search, uint32_t id, double own) {
    const fl_episode *cause = &search->history->episodes[id];
    const fl_known_route *routes = fl_priors_routes(search->priors, cause->type, search->effect->type);
    if (!routes || !may_cause(search, id))
        return;
    fl_candidate best = {.episode = id, .kernel = FL_NONE, .copies = 1, .probability = FAINTEST_ODDS};
    const double odds = type_odds(search, cause) * search->attributor->surroundings.freshness[id];
    const double at_most = own > 0 ? odds : odds * TIED * search->attributor->surroundings.rarity[id];
    for (size_t way = own > 0 ? 0 : 1; way < FL_WAY_COUNT; way++) {
        const fl_known_route *route = &routes[way];
        if (at_most * route->strength <= best.probability)
            continue;
        double fit = time_fit(search, cause, route, own > 0);
        if (at_most * route->strength * fit <= best.probability)
            continue;
        fit *= tie(search, cause, way, route, own);
        const double found = odds * route->strength * fit;
        if (found > best.probability)
            best = (fl_candidate){.episode = id,
                                  .kernel = FL_NONE,
                                  .copies = 1,
                                  .probability = found,
                                  .route = route,
                                  .fit = (float)fit,
                                  .way = (uint8_t)way};
    }
    if (!best.route)
        return;
    const fl_time usual_start = search->effect->when.end - fl_time_from_seconds(best.route->lag_s);
    best.basis = is_stated(search, cause) ? FL_BASIS_STATED : FL_BASIS_KNOWN;
    best.probability *= best.basis == FL_BASIS_STATED ? STATED : 1;
    best.sustained = cause->start < usual_start && cause->end >= usual_start;
    keep(search->causes, best);
}

static bool is_too_late(const fl_episode *episode, const fl_effect *effect) {
    return episode->start - LATEST_REPORT > effect->when.end;
}

static bool is_long_over(const fl_episode *episode, const fl_effect *effect) {
    return episode->end < effect->when.start - HORIZON;
}

static void search_node(const known_search *search, uint32_t node) {
    const fl_effect *effect = search->effect;
    const fl_episode_list list = fl_surroundings_of(&search->attributor->surroundings, node);
    const size_t middle = fl_episodes_until(search->history, list, effect->when.end);
    const size_t end = FL_MIN(list.count, middle + LOOK_AHEAD);
    const double own = ownness(effect, node);
    for (size_t i = middle - FL_MIN(middle, (size_t)LOOK_BACK); i < end; i++) {
        const fl_episode *episode = &search->history->episodes[list.episodes[i]];
        if (is_too_late(episode, effect))
            break;
        if (!is_long_over(episode, effect))
            consider(search, list.episodes[i], own);
    }
}

/* What a distant cause's weight, times its route's strength, must reach to count for an effect of the kind.
 */
static double least_distant_weight(fl_kind effect) {
    return FAINTEST_ODDS / (odds_of_kind(effect) * by_severity[FL_SEVERITY_CRITICAL] * TIED);
}

bool fl_index_distant_causes(fl_attributor *attributor) {
    return fl_distant_causes_list(attributor->history, &attributor->model->priors, &attributor->surroundings,
                                  least_distant_weight(FL_KIND_SYMPTOM), &attributor->distant);
}

static void search_other_nodes(const known_search *search) {
    const fl_effect *effect = search->effect;
    const fl_distant_causes *distant = &search->attributor->distant;
    const float *strengths =
        distant->strengths + search->priors->types[effect->type].part * search->history->catalog.count;
    const double least = least_distant_weight(effect->kind);
    for (size_t i = fl_distant_causes_from(distant, effect->when.end);
         i < distant->count && distant->items[i].in_sight.start <= effect->when.end; i++) {
        const fl_distant_cause *cause = &distant->items[i];
        if ((double)cause->weight * strengths[cause->type] < least)
            continue;
        const fl_episode *episode = &search->history->episodes[cause->episode];
        if (is_too_late(episode, effect))
            break;
        if (!is_long_over(episode, effect) && ownness(effect, episode->node) == 0)
            consider(search, cause->episode, 0);
    }
}

void fl_find_known_causes(const fl_attributor *attributor, const fl_effect *effect, fl_causes *causes) {
    const fl_priors *priors = &attributor->model->priors;
    const fl_part *part = fl_priors_part(priors, effect->type);
    if (!part || !part->near || effect->kind == FL_KIND_STATUS)
        return;
    const known_search search = {.attributor = attributor,
                                 .history = attributor->history,
                                 .priors = priors,
                                 .effect = effect,
                                 .part = part,
                                 .causes = causes};
    if (effect->node != FL_NONE)
        search_node(&search, effect->node);
    for (size_t i = 0; effect->job && effect->on_other_nodes > 0 && i < effect->job->node_count; i++)
        if (effect->job->nodes[i] != effect->node)
            search_node(&search, effect->job->nodes[i]);
    if (part->far)
        search_other_nodes(&search);
}
