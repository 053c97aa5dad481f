-- Every run of `discover`, the latest last. Only the latest one's results are kept.
CREATE TABLE runs (
    id              INTEGER PRIMARY KEY,
    finished        REAL NOT NULL,    -- epoch seconds, like the other times
    version         TEXT NOT NULL,
    seed            INTEGER NOT NULL,
    parameters      TEXT NOT NULL,    -- JSON object: all else that is needed to repeat the run
    first_onset     REAL,             -- of those studied; NULL when there was none
    last_onset      REAL,
    episodes        INTEGER NOT NULL,
    types           INTEGER NOT NULL, -- those that had episodes
    lines           INTEGER NOT NULL DEFAULT 0, -- that the database held, to tell when logs were added since
    fdr             REAL NOT NULL,    -- the false discovery rate that the conditional test was held to
    surrogates      INTEGER NOT NULL, -- self-check runs on copies of the logs with every link broken
    surrogate_edges INTEGER NOT NULL  -- the edges that those runs accepted, in all
);

-- Each ordered pair of types that the latest run has something to say about: those of `edges`, and those
-- that no method found although the effect follows the cause more often than chance, or the user named them.
CREATE TABLE pairs (
    cause                TEXT NOT NULL,
    effect               TEXT NOT NULL,
    scope                TEXT NOT NULL,    -- node, link, blade, chassis, cabinet, job or machine
    lag_s                REAL,             -- median; NULL when the effect never followed the cause
    support              INTEGER NOT NULL, -- onsets of the effect that followed the cause within its lags
    by_te                INTEGER NOT NULL,
    by_pcmci             INTEGER NOT NULL,
    by_counterfactual    INTEGER NOT NULL,
    tier                 INTEGER,          -- 1, 2 or 3: found by three, two or one method; NULL for none
    confidence           REAL NOT NULL,    -- the estimated chance that the edge is true
    oriented             INTEGER NOT NULL, -- 0 when the clocks cannot tell which comes first
    accepted             INTEGER NOT NULL,
    asserted             INTEGER NOT NULL, -- 1 when accepted on the user's word
    rejection            TEXT,             -- one word for why it was not accepted; NULL when it was
    reason               TEXT,             -- the same as a sentence
    q_value              REAL,             -- of the conditional test, over all pairs, lags and scopes
    lag_low_s            REAL,             -- 5th and 95th percentile
    lag_high_s           REAL,
    probability          REAL,             -- P(effect | cause), and its 95% interval
    probability_low      REAL,
    probability_high     REAL,
    baseline             REAL,             -- the same at matched times without the cause
    cause_count          INTEGER NOT NULL, -- episodes
    effect_count         INTEGER NOT NULL,
    nodes                INTEGER NOT NULL, -- distinct nodes and separate times behind the support
    occasions            INTEGER NOT NULL,
    rare                 INTEGER NOT NULL, -- 1 when the cause is seldom seen
    both_halves          INTEGER NOT NULL, -- 1 when it holds in each half of the period
    te_bits              REAL,             -- each method's statistic, its 95% interval and its p-value
    te_low               REAL,
    te_high              REAL,
    te_p                 REAL,
    pcmci_statistic      REAL,             -- twice the log-likelihood ratio
    pcmci_low            REAL,
    pcmci_high           REAL,
    pcmci_p              REAL,
    counterfactual_drop  REAL,             -- the fall in the effect's log-odds when the cause is deleted
    counterfactual_low   REAL,
    counterfactual_high  REAL,
    counterfactual_p     REAL,
    -- JSON array of onsets beyond chance. Bin 0 ends at 1/1024 s, and each later bin at twice the one before.
    lag_histogram        TEXT NOT NULL,
    -- JSON array of [cause's source id, its line, effect's source id, its line]
    examples             TEXT NOT NULL,
    PRIMARY KEY (cause, effect)
);

CREATE VIEW edges AS
SELECT * FROM pairs WHERE tier IS NOT NULL OR asserted;
