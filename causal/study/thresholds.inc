/* Every threshold of discovery: its type, name, value, and where the value came from. thresholds.h makes a
 * struct of this list, and explains the origins. */

/* ---- Memory and types ---- */
/* More bytes than this would only save some reading, so no more are planned for. */
FL_THRESHOLD(size_t, most_memory, (size_t)1536 << 20, BUDGET)
/* So few bytes are not worth saving by reading again. */
FL_THRESHOLD(size_t, small_memory, (size_t)48 << 20, BUDGET)
/* A type with fewer onsets is not studied, since one occasion is never evidence. */
FL_THRESHOLD(size_t, fewest_onsets, 2, THEORY)
/* Where there are more types than this, */
FL_THRESHOLD(double, many_types, 128, BUDGET)
/* one with at most this many onsets is studied only if it has a companion. */
FL_THRESHOLD(size_t, companion_onsets, 100, BUDGET)
/* The p-value that makes a companion, times the number of types. An edge's must beat their square. */
FL_THRESHOLD(double, companion_p, 0.001, THEORY)
/* Companions are looked for among this many episodes on each side of an onset. */
FL_THRESHOLD(size_t, companion_distance, 500, BUDGET)
/* A meeting is noted if it is so close that about this many types would be by chance, */
FL_THRESHOLD(double, meetings_by_chance, 8, BUDGET)
/* up to this many for each onset. */
FL_THRESHOLD(size_t, most_meetings, 48, BUDGET)

/* ---- Cases and controls ---- */
/* About this many onsets stand for a crowd of any size. */
FL_THRESHOLD(double, crowd_cases, 12, BUDGET)
/* Daily load and bad days raise a type's rate this many times without making a crowd. */
FL_THRESHOLD(double, crowd_rate_ratio, 3, SIMULATIONS)
/* So does chance, by this many standard deviations. */
FL_THRESHOLD(double, crowd_deviations, 3, CONVENTION)
/* The random part of a frequent effect's sample. */
FL_THRESHOLD(size_t, random_cases, 4000, BUDGET)
/* The cases that are added to it for each rare cause and scope. */
FL_THRESHOLD(size_t, cases_per_cause, 40, BUDGET)
/* The onsets of that cause near which they are looked for. */
FL_THRESHOLD(size_t, probes_per_cause, 400, BUDGET)
/* A cause is rare in a scope whose groups see it less often than this each day. */
FL_THRESHOLD(double, rare_daily_rate, 0.25, BUDGET)
/* The coarsest step to which a table is believed to round its times. */
FL_THRESHOLD(fl_time, coarsest_grid, 15 * FL_MINUTE, JUDGEMENT)
/* So many different times keep a common step only by design. */
FL_THRESHOLD(size_t, fewest_grid_times, 20, THEORY)
/* An effect's dead times are taken out of a stratum that holds this many of its onsets, */
FL_THRESHOLD(size_t, busy_onsets, 8, JUDGEMENT)
/* if they are this share of it. */
FL_THRESHOLD(double, busy_share, 0.1, BUDGET)
/* What happens within this long of a start is one occasion, however many nodes it hits. */
FL_THRESHOLD(fl_time, occasion, 30 * FL_MINUTE, JUDGEMENT)
/* A pair still keeps to one device if the node's others show this share of what its own device does. */
FL_THRESHOLD(double, other_device_share, 0.1, JUDGEMENT)

/* ---- Shifted controls, which transfer entropy and the counterfactual method read ---- */
/* An effect that comes this close to the same time on the day before or after is scheduled. */
FL_THRESHOLD(fl_time, schedule_jitter, 3 * FL_MINUTE, JUDGEMENT)
/* Onsets a day. Beyond this, a wide scope has one in any minute, and is not scanned. */
FL_THRESHOLD(double, busiest_wide_scope, 1440, THEORY)
/* Likewise for long lags, in any scope: beyond this, most days have an onset. */
FL_THRESHOLD(double, busiest_for_long_lags, 1, THEORY)
/* The lag bin, about four minutes, up to which the effect's own last onset is recent. */
FL_THRESHOLD(size_t, last_recent_bin, 18, JUDGEMENT)
/* A busy channel is first scanned in about this many sets. */
FL_THRESHOLD(size_t, first_look_sets, 400, BUDGET)
/* But in at least one set of this many. */
FL_THRESHOLD(double, widest_stride, 24, BUDGET)
/* A channel with a smaller log-likelihood ratio gets no closer look. */
FL_THRESHOLD(double, faint_evidence, 3, BUDGET)
/* A moment looks past this many onsets of other jobs or devices for one that it can see. */
FL_THRESHOLD(size_t, most_hidden_onsets, 64, BUDGET)
/* Transfer entropy names a wider scope only if its log p is this many times that of a narrower one. */
FL_THRESHOLD(double, wider_scope_ratio, 1.5, JUDGEMENT)
/* The false discovery rate of each of the two methods. */
FL_THRESHOLD(double, method_fdr, 0.05, CONVENTION)
/* A direction with less than this share of the opposite one's evidence, in log p, is taken for its echo. */
FL_THRESHOLD(double, echo_share, 0.3, SIMULATIONS)

/* ---- The counterfactual method ---- */
/* The log-likelihood ratio that a channel must show to be offered to the model. */
FL_THRESHOLD(double, channel_evidence, 5, SIMULATIONS)
/* And its excess in standard errors over clusters. Three that agree give 1.7. */
FL_THRESHOLD(double, channel_repetition, 1.6, THEORY)
/* Long lags need more, since every channel has an onset within a day of something. */
FL_THRESHOLD(double, long_channel_repetition, 3.3, SIMULATIONS)
/* Adam's step at its peak. */
FL_THRESHOLD(double, learning_rate, 0.01, SIMULATIONS)
/* This share of cases is taken to be a matter of chance, so that no prediction is ever certain. */
FL_THRESHOLD(double, label_smoothing, 0.02, SIMULATIONS)
/* Passes over the training sets. */
FL_THRESHOLD(size_t, epochs, 4, BUDGET)
/* Steps on top of those, which a small sample needs. */
FL_THRESHOLD(size_t, fewest_steps, 60, SIMULATIONS)
/* And the most in all. */
FL_THRESHOLD(size_t, most_steps, 400, BUDGET)
/* With enough onsets even the slack in a model is significant, so the fall in log-odds must clear this. */
FL_THRESHOLD(double, negligible_fall, 0.3, SIMULATIONS)
/* The clusters with a deletion that a vote needs. */
FL_THRESHOLD(double, fewest_deletion_clusters, 4, JUDGEMENT)

/* ---- PCMCI+ and its test ---- */
/* The log-likelihood ratio that makes a lead. It is well below what significance takes, since the exact test
 * may find more than the screen. */
FL_THRESHOLD(double, lead_gain, 4, THEORY)
/* The rate ratio that a short lag on a node or link must exceed. A smaller rise is what a lag distribution
 * that is only nearly right leaves behind in a large sample. */
FL_THRESHOLD(double, near_tolerance, 1.05, ALARMS)
/* The same for long lags and wide scopes, over which the load drifts. */
FL_THRESHOLD(double, far_tolerance, 1.25, ALARMS)
/* Onsets a day. Of a cause that a group wider than a link sees more often, some onset precedes everything. */
FL_THRESHOLD(double, busiest_remote, 48, BUDGET)
/* The same for long lags. */
FL_THRESHOLD(double, busiest_remote_long, 0.25, BUDGET)
/* And for long lags on a node or link. */
FL_THRESHOLD(double, busiest_local_long, 2, BUDGET)
/* A lag bin with this log-likelihood ratio is within a lead's reach. */
FL_THRESHOLD(double, reach_gain, 3, SIMULATIONS)
/* The most lag bins in a window: they span a factor of 32. */
FL_THRESHOLD(size_t, widest_window, 5, SIMULATIONS)
/* A lead reaches this many bins further, which leaves room for the tail. */
FL_THRESHOLD(size_t, tail_bins, 2, SIMULATIONS)
/* Steps in fitting the conditions' lag distributions. */
FL_THRESHOLD(size_t, fit_steps, 16, BUDGET)
/* A condition's lags are known only to a factor of two, so anything that follows the condition closely tells
 * a little more about them: about this much log-likelihood for each case that the conditions explain. */
FL_THRESHOLD(double, binning_loss, 0.015, SIMULATIONS)
/* Conditions that account for this share of a lead's cases are said to explain it. */
FL_THRESHOLD(double, rival_share, 1.0 / 3, JUDGEMENT)
/* A p-value that will pass the adjustment for all pairs. Above it, a lead could explain its rival away and
 * yet be rejected, which would leave their cases with no cause. */
FL_THRESHOLD(double, decisive_p, 1e-6, SIMULATIONS)
/* Two leads whose yields differ by less than this share are followed by the effect equally often. */
FL_THRESHOLD(double, same_yield, 0.05, JUDGEMENT)
/* How a pair's chance of a false discovery is split among its routes: ties, short lags on the node and from
 * other nodes, and each of the two long ones. */
FL_THRESHOLD(double, tie_share, 0.15, JUDGEMENT)
FL_THRESHOLD(double, local_share, 0.55, JUDGEMENT)
FL_THRESHOLD(double, wide_share, 0.2, JUDGEMENT)
FL_THRESHOLD(double, long_share, 0.05, JUDGEMENT)
/* The level at which the search removes a link. */
FL_THRESHOLD(double, pcmci_alpha, 0.01, CONVENTION)
/* The conditions in its first stage. */
FL_THRESHOLD(size_t, most_conditions, 6, BUDGET)
/* The contemporaneous conditions at a time in its second. */
FL_THRESHOLD(size_t, largest_subset, 1, BUDGET)
/* An edge reaches beyond the node when at least this share of its cases come from other nodes. */
FL_THRESHOLD(double, remote_share, 0.2, SIMULATIONS)

/* ---- Evidence and guards ---- */
/* The onsets of the cause, and the control times, behind a probability. */
FL_THRESHOLD(size_t, most_trials, 3000, BUDGET)
/* The control times for each of those onsets. */
FL_THRESHOLD(size_t, most_controls, 32, BUDGET)
/* A count beats chance by this many standard deviations, in a lag bin or in half of the period. */
FL_THRESHOLD(double, excess_deviations, 2, CONVENTION)
/* A cause with at most this many onsets is marked as rare. */
FL_THRESHOLD(size_t, rare_onsets, 30, JUDGEMENT)
/* Alarms take different times to be raised, so their order says little within this many ticks. */
FL_THRESHOLD(fl_time, jitter_ticks, 3, ALARMS)
/* A pause is on time within this share of a schedule's period, so a random one is with twice this chance. */
FL_THRESHOLD(double, schedule_slack, 0.03, JUDGEMENT)
/* A schedule is looked for in the first so many times of a pair. */
FL_THRESHOLD(size_t, schedule_times, 50000, BUDGET)
/* The share of pauses that a schedule keeps on time. */
FL_THRESHOLD(double, schedule_share, 0.7, JUDGEMENT)
/* And their p-value, which allows for the 32 periods that are tried. */
FL_THRESHOLD(double, schedule_p, 1e-4, THEORY)
/* A pair's surprise is its occasions, times the log of how much likelier the cause makes the effect, which
 * counts up to the log of the 32 moments of a set. With less than this, transfer entropy often misses a true
 * edge, so it abstains where it finds none. */
FL_THRESHOLD(double, entropy_surprise, 45, SIMULATIONS)
/* The same for the counterfactual method. */
FL_THRESHOLD(double, counterfactual_surprise, 90, SIMULATIONS)
/* A long lag needs this many occasions. */
FL_THRESHOLD(size_t, long_lag_occasions, 4, JUDGEMENT)
/* Two children of one parent are mere siblings if they keep less than this share of their evidence once the
 * other causes are given. Outside storms, true edges kept 0.13 or more. */
FL_THRESHOLD(double, sibling_remainder, 0.1, SIMULATIONS)
/* In storms, the effect must also come before the cause this share as often as after it. */
FL_THRESHOLD(double, sibling_symmetry, 0.25, JUDGEMENT)
/* An effect that comes before this many of the cause's onsets must come after `far_tolerance` times as many. */
FL_THRESHOLD(size_t, ample_orders, 30, SIMULATIONS)
/* A scheduler notices a dead node within this long: Slurm's default timeout, twice. */
FL_THRESHOLD(fl_time, notice_delay, 10 * FL_MINUTE, THEORY)
/* A cause that this many deaths follow each time is more than a sign of one node's silence. */
FL_THRESHOLD(double, shared_deaths, 2, JUDGEMENT)

/* ---- Direction ---- */
/* A pair with this log-likelihood ratio one way counts towards the disorder, */
FL_THRESHOLD(double, strong_gain, 20, ALARMS)
/* and comes in both orders if the other way has this share as much. */
FL_THRESHOLD(double, two_way_share, 0.2, ALARMS)
/* The disorder is taken as a share of at least this many pairs, so that one loop makes no storm. */
FL_THRESHOLD(double, fewest_strong_pairs, 20, JUDGEMENT)
/* A margin counts this much evidence for neither side. */
FL_THRESHOLD(double, margin_prior, 2, JUDGEMENT)
/* Within the jitter, both orders are common if the weaker has this share of the stronger one's evidence. */
FL_THRESHOLD(double, jitter_share, 0.02, ALARMS)
/* The type that is seen on this many times more nodes is then listed first. */
FL_THRESHOLD(double, spread_ratio, 4.0 / 3, ALARMS)
/* An edge is oriented only with this confidence in its direction. */
FL_THRESHOLD(double, oriented_confidence, 0.85, JUDGEMENT)
/* One count is clearly larger than another by this many standard deviations of a sign test, */
FL_THRESHOLD(double, clear_deviations, 2.5, CONVENTION)
/* and by this factor. */
FL_THRESHOLD(double, clear_ratio, 2, JUDGEMENT)

/* ---- Confidence: the weights of causal/triangulation/confidence.c, in log-odds ---- */
/* The most disorder that the fit has seen. */
FL_THRESHOLD(double, most_disorder, 0.3, ALARMS)
/* That a pair is linked: to begin with, and in the worst storms, */
FL_THRESHOLD(double, link_base, -3.67, FITTED)
FL_THRESHOLD(double, link_storm, 3.83, FITTED)
/* for each method's vote, */
FL_THRESHOLD(double, link_entropy, 0.17, FITTED)
FL_THRESHOLD(double, link_counterfactual, 1.01, FITTED)
FL_THRESHOLD(double, link_test, 7.37, FITTED)
/* for a link that the conditional test kept but did not vote for, without storms, */
FL_THRESHOLD(double, link_near_miss, 3.38, FITTED)
/* for the conditional test's vote in the worst storms, and for the logarithm of its statistic. */
FL_THRESHOLD(double, link_test_storm, -7.88, FITTED)
FL_THRESHOLD(double, link_statistic, 0.06, FITTED)
/* That the arrow is right: for the order margin without storms and in the worst, */
FL_THRESHOLD(double, order_calm, 6.17, FITTED)
FL_THRESHOLD(double, order_storm, 0.23, FITTED)
/* and for the duration margin in the worst. */
FL_THRESHOLD(double, duration_storm, 1.83, FITTED)

/* ---- The self-check ---- */
/* A type's onsets anywhere on the machine move together while they come this close, */
FL_THRESHOLD(fl_time, burst_pause, FL_MINUTE, JUDGEMENT)
/* up to this long. */
FL_THRESHOLD(fl_time, burst_length, 10 * FL_MINUTE, JUDGEMENT)
