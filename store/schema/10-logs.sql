-- What was read, and what it means. Times in tables are microseconds since 1970, UTC; the views give seconds.

-- Facts about the database as a whole, such as the release that made it.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- The site's own rules, formats and aliases, so that later commands need not be given them again.
CREATE TABLE site_files (
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (kind, name)
);

CREATE TABLE event_types (
    id            INTEGER PRIMARY KEY,
    name          TEXT NOT NULL UNIQUE,
    subsystem     TEXT,                      -- NULL for mined and table types
    severity      TEXT,                      -- likewise
    description   TEXT NOT NULL DEFAULT '',
    origin        TEXT NOT NULL DEFAULT 'table',  -- rule, mined or table
    role          TEXT NOT NULL DEFAULT 'none',
    gap_us        INTEGER NOT NULL DEFAULT 60000000,  -- the longest pause inside an episode
    chatter       INTEGER NOT NULL DEFAULT 0,  -- routine: makes no episodes
    resolution_us INTEGER NOT NULL DEFAULT 0,  -- the coarsest clock tick among its lines
    has_end       INTEGER NOT NULL DEFAULT 0,  -- its sources give end times
    lines         INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE nodes (
    id      INTEGER PRIMARY KEY,
    name    TEXT NOT NULL UNIQUE,
    blade   TEXT,
    chassis TEXT,
    cabinet TEXT
);

-- Each pair once, in either order.
CREATE TABLE node_links (
    node     INTEGER NOT NULL REFERENCES nodes,
    neighbor INTEGER NOT NULL REFERENCES nodes,
    PRIMARY KEY (node, neighbor)
) WITHOUT ROWID;

-- A log, known by its content: renaming or compressing it does not make another.
CREATE TABLE sources (
    id            INTEGER PRIMARY KEY,
    path          TEXT NOT NULL,               -- where it was first seen
    format        TEXT NOT NULL,
    lines         INTEGER NOT NULL DEFAULT 0,
    unparsed      INTEGER NOT NULL DEFAULT 0,
    events        INTEGER NOT NULL DEFAULT 0,  -- lines that start a record
    unmatched     INTEGER NOT NULL DEFAULT 0,  -- events that no rule matched
    bytes         INTEGER NOT NULL DEFAULT 0,  -- of plain text
    start_us      INTEGER,
    end_us        INTEGER,
    resolution_us INTEGER NOT NULL DEFAULT 0,
    assumptions   TEXT NOT NULL DEFAULT '',
    problem       TEXT NOT NULL DEFAULT '',    -- why reading stopped early; empty after a whole read
    default_host  TEXT NOT NULL DEFAULT '',    -- for lines that name none; part of the source's identity
    gaps_known    INTEGER NOT NULL DEFAULT 0   -- source_gaps is up to date
);

-- Hashes of each source's first 1, 2, 4, ... bytes, which find the sources that a file may be a copy of.
CREATE TABLE source_heads (
    hash    INTEGER NOT NULL,
    longest INTEGER NOT NULL,
    source  INTEGER NOT NULL REFERENCES sources,
    PRIMARY KEY (hash, longest, source)
) WITHOUT ROWID;

CREATE TABLE source_gaps (
    source   INTEGER NOT NULL,  -- 0 when every source was silent
    start_us INTEGER NOT NULL,
    end_us   INTEGER NOT NULL,
    PRIMARY KEY (source, start_us)
) WITHOUT ROWID;

-- Consecutive lines of one source. This table is small, and decides which of block_data a query reads.
CREATE TABLE blocks (
    id           INTEGER PRIMARY KEY,
    source       INTEGER NOT NULL REFERENCES sources,
    first_line   INTEGER NOT NULL,  -- from 1
    lines        INTEGER NOT NULL,
    bytes        INTEGER NOT NULL,
    content_hash INTEGER NOT NULL,  -- XXH3 of the original bytes
    unfinished   INTEGER NOT NULL,  -- a last line without its newline, replaced if the file grows
    unparsed     INTEGER NOT NULL,
    events       INTEGER NOT NULL,
    unmatched    INTEGER NOT NULL,
    start_us     INTEGER,
    end_us       INTEGER,
    activity     BLOB NOT NULL,     -- the stretches in which it has lines, for finding gaps
    type_filter  BLOB NOT NULL,     -- a Bloom filter
    UNIQUE (source, first_line)
);

CREATE TABLE block_data (
    block       INTEGER PRIMARY KEY REFERENCES blocks,
    node_filter BLOB NOT NULL,  -- a Bloom filter
    fields      BLOB NOT NULL,  -- time, node and type of each line
    text        BLOB NOT NULL   -- the lines themselves
);

-- One B-tree serves both a window of time and the neighbours of a new run, because its key starts with a
-- coarse time: slot is start_us >> 34, or about 4.8 hours.
CREATE TABLE episode_rows (
    slot      INTEGER NOT NULL,
    node      INTEGER NOT NULL REFERENCES nodes,
    type      INTEGER NOT NULL REFERENCES event_types,
    start_us  INTEGER NOT NULL,
    length_us INTEGER NOT NULL,
    count     INTEGER NOT NULL,
    source    INTEGER NOT NULL REFERENCES sources,  -- of its first line
    line      INTEGER NOT NULL,
    PRIMARY KEY (slot, node, type, start_us)
) WITHOUT ROWID;

-- The few episodes that are longer than a slot, and so cannot be found from the slots nearby.
CREATE INDEX long_episodes ON episode_rows (node, type, start_us) WHERE length_us >= 17179869184;

CREATE VIEW episodes AS
SELECT nodes.name AS node, event_types.name AS type, start_us / 1e6 AS start,
       (start_us + length_us) / 1e6 AS "end", count, source AS source_id, line
FROM episode_rows
JOIN nodes ON nodes.id = episode_rows.node
JOIN event_types ON event_types.id = episode_rows.type;

-- What single lines say about jobs. job_runs is derived from these, so their order does not matter.
CREATE TABLE job_notes (
    source   INTEGER NOT NULL REFERENCES sources,
    line     INTEGER NOT NULL,
    job      TEXT NOT NULL,
    time_us  INTEGER,  -- of the line
    start_us INTEGER,
    end_us   INTEGER,
    state    TEXT NOT NULL,
    hostlist TEXT NOT NULL,
    PRIMARY KEY (source, line)
) WITHOUT ROWID;
CREATE INDEX job_notes_by_job ON job_notes (job);

-- A job has one row for each time that it ran.
CREATE TABLE job_runs (
    job        TEXT NOT NULL,
    start_us   INTEGER,
    end_us     INTEGER,
    state      TEXT NOT NULL,
    hostlist   TEXT NOT NULL,
    node_count INTEGER NOT NULL,
    node_ids   BLOB NOT NULL  -- ascending ranges as varints: distance from the last range, then length
);
CREATE INDEX job_runs_by_job ON job_runs (job);
CREATE INDEX job_runs_by_end ON job_runs (end_us, start_us);
-- The longest run says how far past a period the end of a job that touches it can lie.
CREATE INDEX job_runs_by_length ON job_runs (end_us - start_us);

CREATE VIEW jobs AS
SELECT job, start_us / 1e6 AS start, end_us / 1e6 AS "end", nullif(state, '') AS state,
       nullif(hostlist, '') AS nodes, node_count
FROM job_runs;

CREATE VIEW gaps AS
SELECT sources.path AS source, source_gaps.start_us / 1e6 AS start, source_gaps.end_us / 1e6 AS "end"
FROM source_gaps LEFT JOIN sources ON sources.id = source_gaps.source;
