/* The causes of an event that the lines state, or that the architecture model knows of.
 *
 * A candidate's odds against "nothing in the logs caused it" are a product:
 *
 *     what the effect is      a symptom wants a cause more than a fault does
 *   x the route's strength    from the architecture model
 *   x what the cause is       a critical fault says more than a warning, and a status line nothing
 *   x how the lag fits        against the route's usual lag
 *   x how the two are tied    the same node or job, a shared switch or server, or only the time
 *   x the cause's freshness   see surroundings.h
 *
 * The site's own history then moves them: see experience.h. */
#ifndef FL_CAUSAL_CASCADES_KNOWN_H
#define FL_CAUSAL_CASCADES_KNOWN_H

#include "causal/cascades/attributor.h"

/* Adds the candidates, each with its odds in place of a probability. */
void fl_find_known_causes(const fl_attributor *attributor, const fl_effect *effect, fl_causes *causes);

/* Fills the attributor's `distant`, from its surroundings. False when memory runs out. */
bool fl_index_distant_causes(fl_attributor *attributor);

#endif
