-- A stand-in is the name under which lines are filed when nothing says which host wrote them.
ALTER TABLE nodes ADD COLUMN stand_in INTEGER NOT NULL DEFAULT 0;
UPDATE nodes SET stand_in = 1 WHERE name IN ('unknown', 'bmc', 'opensm', 'pbs', 'sacct', 'slurm');

ALTER TABLE job_notes ADD COLUMN alias TEXT;  -- another id of the job; NULL in a note of version 1
ALTER TABLE job_notes ADD COLUMN claim INTEGER NOT NULL DEFAULT 0;  -- fl_job_claim
ALTER TABLE job_notes ADD COLUMN failed_node TEXT NOT NULL DEFAULT '';
ALTER TABLE job_notes ADD COLUMN exit_code INTEGER NOT NULL DEFAULT -1;
ALTER TABLE job_notes ADD COLUMN signal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE job_notes ADD COLUMN time_limit_us INTEGER NOT NULL DEFAULT 0;
UPDATE job_notes SET alias = substr(job, 1, instr(job, '.') - 1) WHERE job LIKE '%.%';
CREATE INDEX job_notes_by_alias ON job_notes (alias) WHERE alias != '';

-- Stretches of typed lines about one job. Its episodes are derived from these once its runs are known, so
-- the order in which files arrive does not matter.
CREATE TABLE job_mentions (
    job       TEXT NOT NULL,
    source    INTEGER NOT NULL REFERENCES sources,  -- of the first line
    line      INTEGER NOT NULL,
    type      INTEGER NOT NULL REFERENCES event_types,
    start_us  INTEGER NOT NULL,
    length_us INTEGER NOT NULL,
    count     INTEGER NOT NULL,
    subject   TEXT NOT NULL,     -- the hostlist that the lines are charged to; '' for that of the line's note
    job_wide  INTEGER NOT NULL,  -- the job's own nodes take the subject's place, if they are known
    PRIMARY KEY (job, source, line)
) WITHOUT ROWID;

DROP VIEW jobs;
ALTER TABLE job_runs RENAME TO old_job_runs;

-- A job has one row for each time that it ran.
CREATE TABLE job_runs (
    job           TEXT NOT NULL,
    start_us      INTEGER,
    end_us        INTEGER,
    state         TEXT NOT NULL,
    hostlist      TEXT NOT NULL,
    node_count    INTEGER NOT NULL,
    node_ids      BLOB NOT NULL,  -- ascending ranges as varints: distance from the last range, then length
    id            INTEGER PRIMARY KEY,
    failed_node   INTEGER REFERENCES nodes,
    exit_code     INTEGER NOT NULL DEFAULT -1,
    signal        INTEGER NOT NULL DEFAULT 0,
    time_limit_us INTEGER NOT NULL DEFAULT 0,
    source        INTEGER NOT NULL DEFAULT 0,  -- of the line that states its end, or else its start
    line          INTEGER NOT NULL DEFAULT 0,
    first_us      INTEGER,  -- the span of its start, its end and all its episodes
    last_us       INTEGER
);
INSERT INTO job_runs (job, start_us, end_us, state, hostlist, node_count, node_ids, first_us, last_us)
SELECT *, min(coalesce(start_us, end_us), coalesce(end_us, start_us)),
       max(coalesce(start_us, end_us), coalesce(end_us, start_us))
FROM old_job_runs;
DROP TABLE old_job_runs;
CREATE INDEX job_runs_by_job ON job_runs (job);
CREATE INDEX job_runs_by_last ON job_runs (last_us, first_us);
-- The longest span says how far past a period the last line of a job that touches it can lie.
CREATE INDEX job_runs_by_span ON job_runs (last_us - first_us);
CREATE INDEX job_runs_by_length ON job_runs (end_us - start_us);

UPDATE job_runs SET (source, line) = (
    SELECT source, line FROM job_notes WHERE job = job_runs.job AND state = job_runs.state
    AND coalesce(end_us, start_us) = job_runs.last_us ORDER BY source, line LIMIT 1)
WHERE EXISTS (
    SELECT 1 FROM job_notes WHERE job = job_runs.job AND state = job_runs.state
    AND coalesce(end_us, start_us) = job_runs.last_us);

CREATE VIEW jobs AS
SELECT job, start_us / 1e6 AS start, end_us / 1e6 AS "end", nullif(state, '') AS state,
       nullif(hostlist, '') AS nodes, node_count,
       (SELECT name FROM nodes WHERE id = job_runs.failed_node) AS failed_node,
       nullif(exit_code, -1) AS exit_code, nullif(signal, 0) AS signal,
       nullif(time_limit_us, 0) / 1e6 AS time_limit, nullif(source, 0) AS source_id, nullif(line, 0) AS line
FROM job_runs;
