-- What the accepted edges make of the episodes. Each discovery run replaces all of it.
-- Columns that end in _us hold microseconds since 1970; other times are epoch seconds.
-- node_hours is the run time of killed jobs times their nodes, plus the time that nodes were down.

-- Paths of two or more edges that occurred from end to end.
CREATE TABLE chains (
    rank INTEGER PRIMARY KEY,
    types TEXT NOT NULL,           -- a JSON array, root first
    occurrences INTEGER NOT NULL,  -- episodes of the last type reached along the whole path
    incidents INTEGER NOT NULL,    -- separate incidents among those
    jobs INTEGER NOT NULL,         -- jobs that those episodes killed
    duration_s REAL NOT NULL,      -- mean, from the first onset to the last
    part_of INTEGER,               -- the rank of a longer chain that holds nearly all its occurrences
    example_node TEXT NOT NULL,    -- where and when its first occurrence ended
    example_time REAL NOT NULL
);

-- Every episode of the run's period is in one incident: as its root here, or in incident_member_rows.
CREATE TABLE incident_rows (
    id INTEGER PRIMARY KEY,        -- in the order of their roots
    root_type_id INTEGER NOT NULL,
    root_node_id INTEGER NOT NULL,
    start_us INTEGER NOT NULL,
    duration_us INTEGER NOT NULL,
    episodes INTEGER NOT NULL,
    nodes INTEGER NOT NULL,
    jobs INTEGER NOT NULL,         -- killed
    node_hours REAL NOT NULL,
    worst_type_id INTEGER NOT NULL,
    failure INTEGER NOT NULL,      -- 1 when it did harm, or holds an error or worse
    rank INTEGER                   -- among the 1,000 worst failures
);
CREATE INDEX incidents_by_rank ON incident_rows (rank) WHERE rank IS NOT NULL;

CREATE VIEW incidents AS
SELECT i.id, root.name AS root_type, n.name AS root_node, i.start_us / 1e6 AS start,
       (i.start_us + i.duration_us) / 1e6 AS "end", i.episodes, i.nodes, i.jobs, i.node_hours,
       worst.name AS worst_type, i.failure, i.rank
FROM incident_rows i
JOIN event_types root ON root.id = i.root_type_id
JOIN event_types worst ON worst.id = i.worst_type_id
JOIN nodes n ON n.id = i.root_node_id;

-- The episodes that have a parent. The root is member 0.
CREATE TABLE incident_member_rows (
    incident INTEGER NOT NULL,
    member INTEGER NOT NULL,
    parent INTEGER NOT NULL,       -- the member that most likely caused it
    type_id INTEGER NOT NULL,
    node_id INTEGER NOT NULL,
    offset_us INTEGER NOT NULL,    -- its onset, after the root's
    permille INTEGER NOT NULL,     -- the probability of that parent; -1000 if both report one job's end
    PRIMARY KEY (incident, member)
) WITHOUT ROWID;

CREATE VIEW incident_episodes AS
SELECT i.id AS incident, 0 AS member, NULL AS parent, n.name AS node, t.name AS type,
       i.start_us / 1e6 AS start, NULL AS probability
FROM incident_rows i
JOIN event_types t ON t.id = i.root_type_id
JOIN nodes n ON n.id = i.root_node_id
UNION ALL
SELECT m.incident, m.member, m.parent, n.name, t.name, (i.start_us + m.offset_us) / 1e6,
       nullif(m.permille, -1000) / 1e3
FROM incident_member_rows m
JOIN incident_rows i ON i.id = m.incident
JOIN event_types t ON t.id = m.type_id
JOIN nodes n ON n.id = m.node_id;

-- The jobs that each incident killed.
CREATE TABLE incident_jobs (
    incident INTEGER NOT NULL,
    job TEXT NOT NULL,
    node_hours REAL NOT NULL
);
CREATE INDEX incident_jobs_by_incident ON incident_jobs (incident);

-- The types that started a failure, worst first. saved_* is the expected gain from removing those roots,
-- with a 95% interval.
CREATE TABLE root_causes (
    rank INTEGER PRIMARY KEY,
    type TEXT NOT NULL,
    incidents INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    episodes INTEGER NOT NULL,     -- in its failures
    nodes INTEGER NOT NULL,        -- on which its failures started
    jobs INTEGER NOT NULL,
    node_hours REAL NOT NULL,
    saved_jobs REAL NOT NULL,
    saved_node_hours REAL NOT NULL,
    saved_jobs_low REAL NOT NULL,
    saved_node_hours_low REAL NOT NULL,
    saved_jobs_high REAL NOT NULL,
    saved_node_hours_high REAL NOT NULL,
    unexplained INTEGER NOT NULL   -- 1 when the type only says that a node or job died
);

-- Nodes on which failures started more than once.
CREATE TABLE offenders (
    rank INTEGER PRIMARY KEY,
    node TEXT NOT NULL,
    failures INTEGER NOT NULL,
    jobs INTEGER NOT NULL,
    node_hours REAL NOT NULL,
    top_type TEXT NOT NULL,        -- the most frequent root
    top_type_failures INTEGER NOT NULL,
    expected REAL NOT NULL,        -- failures of the average node among those that had any
    last REAL NOT NULL
);

-- Mean time between failures over the whole machine, by the subsystem of the root, with a 95% interval.
CREATE TABLE subsystem_failures (
    subsystem TEXT,                -- NULL for types that have none
    failures INTEGER NOT NULL,
    jobs INTEGER NOT NULL,
    node_hours REAL NOT NULL,
    mtbf_s REAL NOT NULL,
    mtbf_low_s REAL NOT NULL,
    mtbf_high_s REAL NOT NULL
);

-- Failures by the place of their root. Every known chassis has a row.
CREATE TABLE failures_by_place (
    cabinet TEXT,
    chassis TEXT,
    nodes INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    jobs INTEGER NOT NULL,
    node_hours REAL NOT NULL
);

-- Failures in equal steps of time. Every step has a row.
CREATE TABLE failures_by_time (
    start REAL NOT NULL,
    "end" REAL NOT NULL,
    failures INTEGER NOT NULL,
    jobs INTEGER NOT NULL,
    node_hours REAL NOT NULL,
    subsystems TEXT NOT NULL       -- a JSON object of failures by the root's subsystem, or "unknown"
);

-- The fitted model with which `explain` weighs causes: a row for each accepted edge...
CREATE TABLE attribution_kernels (
    cause TEXT NOT NULL,
    effect TEXT NOT NULL,
    scope TEXT NOT NULL,
    confidence REAL NOT NULL,
    reach_us INTEGER NOT NULL,     -- the longest lag
    lead_us INTEGER NOT NULL,      -- how long before its cause an effect may be logged
    rates TEXT NOT NULL            -- JSON: added onsets a second in each lag bin, then early, then sustained
);

-- ...and one for each type that occurred.
CREATE TABLE attribution_backgrounds (
    type TEXT NOT NULL,
    onsets INTEGER NOT NULL,
    rate REAL NOT NULL,            -- onsets without a cause, a second and node
    share REAL NOT NULL            -- of all its onsets
);
