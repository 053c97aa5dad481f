-- Episodes, up to 64 to a row; store/packs.h has their order. Each blob holds `size` decimal numbers of equal
-- width. The last two are empty where all would be 0.
CREATE TABLE episode_packs (
    id             INTEGER PRIMARY KEY,
    run            INTEGER NOT NULL,  -- in job_runs, of the job that their lines are about; 0 for none
    slot           INTEGER NOT NULL,  -- first_start_us >> 34, which changes every 4.8 hours
    first_node     INTEGER NOT NULL,
    first_type     INTEGER NOT NULL,
    first_start_us INTEGER NOT NULL,
    last_node      INTEGER NOT NULL,
    size           INTEGER NOT NULL,
    earliest_us    INTEGER NOT NULL,
    unit_us        INTEGER NOT NULL,  -- of starts, lengths and open times
    nodes          BLOB NOT NULL,     -- less first_node
    types          BLOB NOT NULL,
    starts         BLOB NOT NULL,     -- since earliest_us
    lengths        BLOB NOT NULL,
    counts         BLOB NOT NULL,
    sources        BLOB NOT NULL,     -- of each first line
    lines          BLOB NOT NULL,
    open_times     BLOB NOT NULL,     -- how much of its length an alarm stayed open after its last raise
    job_wide       BLOB NOT NULL
);
CREATE INDEX episode_packs_in_order ON episode_packs (run, slot, first_node, first_type, first_start_us, last_node);

CREATE TABLE pack_places (place INTEGER PRIMARY KEY);
WITH RECURSIVE places(place) AS (SELECT 0 UNION ALL SELECT place + 1 FROM places WHERE place < 63)
INSERT INTO pack_places SELECT place FROM places;

-- Its key gives group_concat the episodes in their order. Half packs fit the small pages of version 1 better.
CREATE TEMP TABLE placed_episodes (
    slot, pack, place, node, type, start_us, length_us, count, source, line, PRIMARY KEY (slot, pack, place)
) WITHOUT ROWID;
INSERT INTO placed_episodes
SELECT slot, number / 32, number % 32, node, type, start_us, length_us, count, source, line
FROM (SELECT *, row_number() OVER (PARTITION BY slot ORDER BY node, type, start_us) - 1 AS number FROM episode_rows);

CREATE TEMP TABLE pack_widths AS
SELECT length(max(node)) AS of_node, length(max(type)) AS of_type, length(max(length_us)) AS of_length,
       length(max(count)) AS of_count, length(max(source)) AS of_source, length(max(line)) AS of_line
FROM episode_rows;

DROP VIEW episodes;
DROP TABLE episode_rows;

INSERT INTO episode_packs
SELECT NULL, 0, e.slot, f.node, f.type, f.start_us, max(e.node), count(*), e.slot << 34, 1,
       CAST(group_concat(printf('%0*d', of_node, e.node - f.node), '') AS BLOB),
       CAST(group_concat(printf('%0*d', of_type, e.type), '') AS BLOB),
       CAST(group_concat(printf('%011d', e.start_us - (e.slot << 34)), '') AS BLOB),
       CAST(group_concat(printf('%0*d', of_length, e.length_us), '') AS BLOB),
       CAST(group_concat(printf('%0*d', of_count, e.count), '') AS BLOB),
       CAST(group_concat(printf('%0*d', of_source, e.source), '') AS BLOB),
       CAST(group_concat(printf('%0*d', of_line, e.line), '') AS BLOB),
       x'', x''
FROM placed_episodes e
CROSS JOIN placed_episodes f ON f.slot = e.slot AND f.pack = e.pack AND f.place = 0
CROSS JOIN pack_widths
GROUP BY e.slot, e.pack;

-- The few episodes about no job that are longer than a slot, and so cannot be found from the slots nearby.
CREATE TABLE long_episodes (
    node     INTEGER NOT NULL,
    type     INTEGER NOT NULL,
    start_us INTEGER NOT NULL,
    end_us   INTEGER NOT NULL,
    PRIMARY KEY (node, type, start_us)
) WITHOUT ROWID;
INSERT INTO long_episodes
SELECT node, type, start_us, start_us + length_us FROM placed_episodes WHERE length_us >= 17179869184;

DROP TABLE placed_episodes;
DROP TABLE pack_widths;

-- A condition on run, slot, first_node or last_node skips whole packs.
CREATE VIEW unpacked_episodes AS
SELECT run, slot, first_node, last_node,
       first_node + CAST(substr(nodes, place * length(nodes) / size + 1, length(nodes) / size) AS INTEGER) AS node,
       CAST(substr(types, place * length(types) / size + 1, length(types) / size) AS INTEGER) AS type,
       earliest_us + unit_us * CAST(substr(starts, place * length(starts) / size + 1, length(starts) / size) AS INTEGER) AS start_us,
       unit_us * CAST(substr(lengths, place * length(lengths) / size + 1, length(lengths) / size) AS INTEGER) AS length_us,
       CAST(substr(counts, place * length(counts) / size + 1, length(counts) / size) AS INTEGER) AS count,
       CAST(substr(sources, place * length(sources) / size + 1, length(sources) / size) AS INTEGER) AS source,
       CAST(substr(lines, place * length(lines) / size + 1, length(lines) / size) AS INTEGER) AS line
FROM episode_packs CROSS JOIN pack_places ON place < size;

-- This view and `episodes` end in an arm without rows, which keeps SQLite from folding them into a join. It then
-- unpacks them once and indexes the result; folded, it would unpack them again for each row of the other table.
CREATE VIEW episode_rows AS
SELECT slot, CAST(node AS INTEGER) AS node, type, CAST(start_us AS INTEGER) AS start_us,
       CAST(length_us AS INTEGER) AS length_us, count, source, line
FROM unpacked_episodes WHERE run = 0
UNION ALL
SELECT CAST(0 AS INTEGER), CAST(0 AS INTEGER), CAST(0 AS INTEGER), CAST(0 AS INTEGER), CAST(0 AS INTEGER),
       CAST(0 AS INTEGER), CAST(0 AS INTEGER), CAST(0 AS INTEGER) WHERE 0;

CREATE VIEW episodes AS
SELECT n.name AS node, t.name AS type, start_us / 1e6 AS start, (start_us + length_us) / 1e6 AS "end", count,
       source AS source_id, line, (SELECT job FROM job_runs WHERE id = run) AS job
FROM unpacked_episodes e
CROSS JOIN nodes n ON n.id = e.node
CROSS JOIN event_types t ON t.id = e.type
UNION ALL
SELECT CAST('' AS TEXT), CAST('' AS TEXT), 0.0, 0.0, CAST(0 AS INTEGER), CAST(0 AS INTEGER), CAST(0 AS INTEGER),
       CAST('' AS TEXT) WHERE 0;
