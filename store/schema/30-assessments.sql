-- What an assessor said of an edge or a chain. Rows outlive a discovery run; the two views below show only
-- those that still describe the latest one.
CREATE TABLE judgements (
    types       TEXT PRIMARY KEY, -- JSON array of type names without spaces, as in `chains`
    steps       INTEGER NOT NULL, -- 1 for an edge, more for a chain
    cause       TEXT NOT NULL,    -- the first and the last of the types
    effect      TEXT NOT NULL,
    scope       TEXT,             -- an edge's scope and median lag when it was judged; NULL for a chain
    lag_s       REAL,
    verdict     TEXT NOT NULL,    -- 'plausible', 'implausible' or 'uncertain'
    mechanism   TEXT NOT NULL,
    severity    TEXT,             -- NULL when nothing is known of the types
    commands    TEXT NOT NULL,    -- JSON array of {"command", "purpose", "vetted"}; faultline runs none of them
    citations   TEXT NOT NULL,    -- JSON array of {"id", "title", "source"}: passages of the knowledge base
    assessor    TEXT NOT NULL,    -- 'built-in', or 'llm:' and the model's name
    grounded    INTEGER NOT NULL, -- 0 when it cites nothing, or cited a passage that it was never shown
    same_fault  INTEGER NOT NULL, -- 1 when these are two reports of one fault rather than cause and effect
    transcript  INTEGER,          -- id in llm_transcripts; NULL for the built-in assessor
    assessed_at INTEGER NOT NULL  -- epoch seconds
);

-- One row for each accepted edge that was judged at its present scope, and within a factor of two of its lag.
CREATE VIEW assessments AS
SELECT e.cause, e.effect, j.verdict, j.mechanism, j.severity, j.commands, j.citations, j.assessor, j.grounded,
       j.same_fault, j.transcript, j.assessed_at, j.types
FROM edges AS e
JOIN judgements AS j ON j.steps = 1 AND j.cause = e.cause AND j.effect = e.effect
WHERE e.accepted AND e.scope = j.scope
  AND coalesce(e.lag_s <= 2 * j.lag_s + 1 AND j.lag_s <= 2 * e.lag_s + 1, 1);

-- One row for each judged chain of the latest run, all of whose steps are in `assessments`. The lists are
-- compared as text, because some versions of SQLite refuse JSON functions in the views of an untrusted file.
CREATE VIEW chain_assessments AS
SELECT c.rank, j.types, j.verdict, j.mechanism, j.severity, j.commands, j.citations, j.assessor, j.grounded,
       j.same_fault, j.transcript, j.assessed_at
FROM chains AS c
JOIN judgements AS j ON j.types = c.types
WHERE j.steps <= (SELECT count(*) FROM assessments AS a WHERE instr(j.types, trim(a.types, '[]')));

-- Every conversation with a language model, for audit. Those that have an answer are also the cache.
CREATE TABLE llm_transcripts (
    id                INTEGER PRIMARY KEY,
    time              INTEGER NOT NULL, -- epoch seconds
    subject           TEXT NOT NULL,    -- such as 'a -> b'
    server            TEXT NOT NULL,    -- without credentials or query
    model             TEXT NOT NULL,
    cache_key         TEXT NOT NULL,    -- a digest of all that the answer depends on
    messages          TEXT NOT NULL,    -- JSON array, as sent and received
    answer            TEXT,             -- JSON, as checked; NULL when the conversation failed
    error             TEXT,
    requests          INTEGER NOT NULL,
    prompt_tokens     INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL
);
CREATE INDEX llm_transcripts_by_key ON llm_transcripts (cache_key);

-- What `assess` was told of the site, so that later commands reason about the same machine.
CREATE TABLE site_knowledge (
    kind    TEXT NOT NULL, -- 'architecture', 'detected' (a built-in model that nobody named) or 'manual'
    name    TEXT NOT NULL, -- a file's path, or the name of a built-in model
    content TEXT NOT NULL, -- '' for a built-in model
    PRIMARY KEY (kind, name)
);
