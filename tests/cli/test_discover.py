"""`discover` and `why`, on a small table with known edges and nuisances, and on the reference data."""

import csv
import json
import random
import shutil
from datetime import UTC, datetime

import pytest
from harness import SANITIZED, Faultline, reference_data

START, DAYS, DAY = 1_767_225_600, 20, 86400
CHASSIS = [
    [f"x1000c{chassis}s{slot}b0n{node}" for slot in range(4) for node in range(2)] for chassis in range(6)
]
NODES = [node for chassis in CHASSIS for node in chassis]
WINDOWS = [
    START + day * DAY + offset for day, offset in enumerate([9000, 51234, 20777, 70001, 33333, 4321], 2)
]
PEER_TIMEOUT = (
    "LNetError: 1:0:(o2iblnd_cb.c:3351:kiblnd_check_conns()) Timed out RDMA with 10.1.0.7@o2ib (5): c: 0"
)
PLANTED = {
    ("root", "middle"): "node",
    ("middle", "leaf"): "node",
    ("root", "sibling"): "node",
    ("rare", "common"): "node",
    ("pump", "heat"): "chassis",
    ("drain", "reboot"): "node",
}


def synthetic_table():
    """Only `root` has a background in its cascade, so the later steps never come without the earlier."""
    dice = random.Random(4)
    rows = []

    def emit(kind, node, time, lag=0):
        time += lag * dice.lognormvariate(0, 0.5)
        rows.append(f"{time:.3f},{node},{kind}\n")
        return time

    def anywhere():
        return dice.choice(NODES), START + dice.uniform(0, DAYS * DAY)

    for node, time in (anywhere() for _ in range(400)):
        emit("root", node, time)
        if dice.random() < 0.5:
            emit("sibling", node, time, 20)
        if dice.random() < 0.6:
            emit("leaf", node, emit("middle", node, time, 2), 200)
    for node, time in (anywhere() for _ in range(15)):
        emit("common", node, emit("rare", node, time), 5)
    for _ in range(40):
        chassis = dice.randrange(len(CHASSIS))
        time = emit("pump", f"x1000c{chassis}r1b0", anywhere()[1])
        for node in dice.sample(CHASSIS[chassis], 3):
            emit("heat", node, time, 30)
    for _ in range(500):
        emit("common", *anywhere())
        for kind in ("noise", "more_noise"):
            emit(kind, dice.choice(NODES[:3]), START + 7 * DAY + dice.uniform(0, 2 * DAY))
    for node in NODES:
        for time in range(START, START + DAYS * DAY, DAY // 2):
            emit("after_cron", node, emit("cron", node, time) + 25, 1)
        for time in WINDOWS:
            emit("reboot", node, emit("drain", node, time, 10), 60)
        emit("after_storm", node, emit("storm", node, START + 11.3 * DAY, 100), 5)
    return "time,node,type\n" + "".join(rows)


@pytest.fixture(scope="module")
def discovered(tmp_path_factory):
    program = Faultline(tmp_path_factory.mktemp("discovered"))
    program("ingest", program.write("events.csv", synthetic_table()))
    program("discover", "--threads", 1)
    return program


@pytest.fixture
def copy(discovered, faultline):
    shutil.copy(discovered.db, faultline.db)
    return faultline


def accepted(program):
    return {row[:2]: row[2] for row in program.sql("SELECT cause, effect, scope FROM edges WHERE accepted")}


def why(program, cause, effect):
    return json.loads(program("why", cause, effect, "--format", "json").stdout)


def test_accepts_the_planted_edges_and_nothing_else(discovered):
    assert accepted(discovered) == PLANTED
    assert discovered.sql("SELECT min(confidence) > 0.85, min(oriented) FROM edges WHERE accepted") == [
        (1, 1)
    ]
    assert discovered.sql(
        "SELECT count(*) FROM edges WHERE tier != 4 - by_te - by_pcmci - by_counterfactual"
    ) == [(0,)]


def test_evidence_matches_what_was_planted(discovered):
    edge = why(discovered, "root", "middle")
    assert edge["lag_low_s"] < 1.1 < 1.8 < edge["lag_s"] < 2.2 < 4 < edge["lag_high_s"]
    assert edge["probability_low"] < 0.6 < edge["probability_high"] < 0.7
    assert edge["baseline"] < 0.01
    assert edge["both_halves"]
    assert edge["support"] == pytest.approx(sum(step["onsets"] for step in edge["lag_histogram"]), rel=0.02)
    assert [example["effect"]["raw"].split(",")[2] for example in edge["examples"]] == ["middle"] * 3
    rare = why(discovered, "rare", "common")
    assert (rare["rare"], rare["support"], rare["probability"]) == (True, 15, 1)
    assert why(discovered, "drain", "reboot")["occasions"] == len(WINDOWS)


@pytest.mark.parametrize(
    ("cause", "effect", "reason"),
    [
        ("root", "leaf", "explained by middle"),
        ("middle", "sibling", "explained by root"),
        ("cron", "after_cron", "both follow a 12 h schedule"),
        ("storm", "after_storm", "only 1 separate occasion"),
        ("noise", "more_noise", "not clearly more common"),
        ("middle", "root", "The opposite edge"),
    ],
)
def test_why_gives_the_reason(discovered, cause, effect, reason):
    assert reason in " ".join(discovered("why", cause, effect).stdout.split())
    assert why(discovered, cause, effect)["accepted"] is False


def test_why_refuses_what_it_cannot_answer(discovered, faultline):
    assert "nearest: middle" in discovered("why", "root", "midle", status=1).stderr
    assert "two different types" in discovered("why", "root", "root", status=2).stderr
    faultline("ingest", faultline.write("few.csv", "time,node,type\n1,n1,a\n2,n1,b\n"))
    assert "faultline discover" in faultline("why", "a", "b", status=1).stderr


def test_threads_change_nothing_and_a_run_replaces_the_last(discovered, copy):
    copy("discover", "--threads", 3)
    assert copy.sql("SELECT * FROM pairs") == discovered.sql("SELECT * FROM pairs")
    assert copy.sql("SELECT seed FROM runs") == [(1,), (1,)]


def test_self_check_finds_nothing_once_links_are_broken(copy):
    assert "Self-check: with every link broken, 0.0 edges" in copy("discover", "--self-check", 1).stdout
    assert copy.sql("SELECT surrogates, surrogate_edges FROM runs ORDER BY id DESC LIMIT 1") == [(1, 0)]


def test_the_users_knowledge_is_applied_and_recorded(copy):
    known = "forbid:\n  - {cause: 'r*', effect: sibling}\n"
    known += "assert:\n  - {cause: noise, effect: heat, scope: blade}\n"
    known += "maintenance:\n" + "".join(f"  - {{from: {time}, to: {time + 3600}}}\n" for time in WINDOWS[2:])
    options = [word for time in WINDOWS[:2] for word in ("--maintenance", f"{time}/{time + 3600}")]
    copy("discover", "--known", copy.write("known.yaml", known), "--seed", 9, *options)
    edges = accepted(copy)
    assert not edges.keys() & {("root", "sibling"), ("drain", "reboot")}
    assert why(copy, "root", "sibling")["rejection"] == "forbidden"
    assert edges["noise", "heat"] == "blade"
    assert copy.sql("SELECT cause, tier FROM edges WHERE asserted") == [("noise", None)]
    [(seed, parameters)] = copy.sql("SELECT seed, parameters FROM runs ORDER BY id DESC LIMIT 1")
    assert (seed, len(json.loads(parameters)["maintenance"])) == (9, len(WINDOWS))
    assert json.loads(parameters)["forbid"] == [{"cause": "r*", "effect": "sibling"}]


@pytest.mark.parametrize(
    ("known", "message"),
    [
        ("forbid:\n  - {cause: rot, effect: leaf}\n", "known.yaml:2: no event type is called 'rot'"),
        ("forbid:\n  - {cause: root}\n", "effect"),
        ("allow: []\n", "allow"),
        ("assert:\n  - {cause: root, effect: leaf, scope: rack}\n", "rack"),
        (
            "forbid: [{cause: root, effect: leaf}]\nassert: [{cause: root, effect: leaf}]\n",
            "forbidden on line 1",
        ),
        ("layers: [[root], [lef]]\n", "known.yaml:1: no event type is called 'lef'"),
        ("layers: [[[root]]]\n", "a layer is a list of event types"),
        ("maintenance: [{from: 20, to: 10}]\n", "a later time"),
    ],
)
def test_a_bad_file_changes_nothing(copy, known, message):
    assert message in copy("discover", "--known", copy.write("known.yaml", known), status=1).stderr
    assert copy.sql("SELECT count(*) FROM runs") == [(1,)]


def test_a_bad_window_is_wrong_usage(copy):
    assert "a slash" in copy("discover", "--maintenance", "2026-01-02", status=2).stderr


def test_too_little_data_is_not_enough_evidence(copy):
    assert copy("discover", "--to", START + 60).stdout.startswith("Not enough evidence")
    assert accepted(copy) == {}


@pytest.mark.parametrize("command", [["discover"], ["run", "later.csv"]])
def test_a_period_without_episodes_keeps_the_last_results(copy, command):
    copy.write("later.csv", f"time,node,type\n{START + 30 * DAY},n1,root\n")
    errors = copy(*command, "--from", "2062-01-01", status=1).stderr
    assert "no episode starts within 2062-01-01T00:00:00Z to the end" in errors
    assert accepted(copy) == PLANTED
    assert not (copy.folder / "report.html").exists()


def test_ties_are_one_edge_without_a_direction(faultline):
    dice = random.Random(1)
    moments = [(START + dice.randrange(DAYS * DAY), dice.choice(NODES)) for _ in range(200)]
    rows = [f"{time},{node},{kind}\n" for time, node in moments for kind in ("kernel", "firmware")]
    faultline("ingest", faultline.write("ties.csv", "time,node,type\n" + "".join(rows)))
    faultline("discover")
    assert faultline.sql("SELECT lag_s, oriented, confidence < 0.7 FROM edges WHERE accepted") == [(0, 0, 1)]


def test_times_rounded_to_five_minutes_make_no_edge_of_chance_ties(faultline):
    dice = random.Random(3)
    rows = []
    for kind in ("one", "other", "cause") * 1000:
        time, node = START + 300 * dice.randrange(DAYS * 288), dice.choice(NODES[:4])
        rows.append(f"{time},{node},{kind}\n")
        if kind == "cause":
            rows.append(f"{time + 600},{node},effect\n")
    faultline("ingest", faultline.write("coarse.csv", "time,node,type\n" + "".join(rows)))
    faultline("discover")
    assert accepted(faultline) == {("cause", "effect"): "node"}


def test_a_lag_of_many_hours_is_found(faultline):
    dice = random.Random(2)
    rows = []
    for _ in range(150):
        time, node = START + dice.randrange(200 * DAY), dice.choice(NODES)
        rows += [f"{time},{node},early\n", f"{time + dice.randrange(16 * 3600, 22 * 3600)},{node},late\n"]
    faultline("ingest", faultline.write("slow.csv", "time,node,type\n" + "".join(rows)))
    faultline("discover")
    assert accepted(faultline) == {("early", "late"): "node"}
    assert why(faultline, "early", "late")["lag_s"] == pytest.approx(19 * 3600, rel=0.05)


@pytest.mark.skipif(SANITIZED, reason="too slow under the sanitizers")
@pytest.mark.parametrize("name", ["a", "null"])
def test_planted_reference_sets(faultline, name):
    """Their first ten days, which are too few for the rare edges. `make bench-accuracy` takes all."""
    folder = reference_data(f"planted/{name}")
    faultline("ingest", folder / "events.csv.gz")
    faultline("discover", "--to", START + 10 * DAY)
    with (folder / "truth.csv").open() as file:
        truth = {(row["cause"], row["effect"]): row["rare"] for row in csv.DictReader(file)}
    assert {pair for pair, rare in truth.items() if rare == "0"} <= accepted(faultline).keys() <= truth.keys()


@pytest.mark.skipif(SANITIZED, reason="too slow under the sanitizers")
def test_known_lanl_edges(faultline):
    faultline("ingest", reference_data("lanl/HPC.log.gz"))
    faultline("discover", "--to", "2004-03-01")
    edges = accepted(faultline)
    for cause, effect in [
        ("node_status_not_responding", "node_configured_out"),
        ("node_boot_command", "node_wait_command"),
        ("node_wait_command", "network_connection_available"),
    ]:
        assert edges[cause, effect] == "node"
        assert (effect, cause) not in edges


def test_a_period_that_misses_the_logs_is_pointed_out(faultline):
    faultline("ingest", faultline.write("t.csv", "time,node,type\n2026-01-01T00:00:00Z,n1,A\n"))
    assert "no episode starts within" in faultline("discover", "--from", "2062-01-01").stderr


def table_of(rows):
    return "time,node,type\n" + "".join(f"{time:.3f},{node},{kind}\n" for time, node, kind in rows)


def pairs_at(times, cause, effect, lag=5):
    dice = random.Random(cause)
    placed = [(time, dice.choice(NODES)) for time in times]
    return [
        row
        for time, node in placed
        for row in [(time, node, cause), (time + lag * dice.uniform(1, 1.5), node, effect)]
    ]


def random_times(count, first_day=0, days=DAYS):
    dice = random.Random(count)
    return [START + dice.uniform(first_day, first_day + days) * DAY for _ in range(count)]


def test_slabs_of_time_give_the_same_edges(discovered, copy):
    assert "slabs of time" in copy("discover", "--memory", "200K", "--self-check", 1).stderr
    counts = "SELECT cause, effect, scope, support, occasions, nodes, rejection, tier, examples FROM pairs"
    assert copy.sql(counts) == discovered.sql(counts)
    numbers = "SELECT confidence + probability + baseline + coalesce(lag_s, 0) FROM pairs"
    assert [row[0] for row in copy.sql(numbers)] == pytest.approx([row[0] for row in discovered.sql(numbers)])
    assert copy.sql("SELECT surrogate_edges FROM runs ORDER BY id DESC LIMIT 1") == [(0,)]


@pytest.mark.parametrize("size", ["0", "-1G", "2Q", "much"])
def test_a_bad_size_is_wrong_usage(copy, size):
    assert "a size such as" in copy("discover", f"--memory={size}", status=2).stderr


def test_a_run_records_its_thresholds(discovered):
    [(parameters,)] = discovered.sql("SELECT parameters FROM runs")
    assert json.loads(parameters)["thresholds"]["occasion"] == 30 * 60e6


def test_a_maintenance_window_is_no_evidence(faultline):
    rows = pairs_at([*random_times(57, 5, 4), *random_times(3, 10, 10)], "drain", "reboot")
    faultline("ingest", faultline.write("t.csv", table_of(rows)))
    faultline("discover", "--maintenance", f"{START + 5 * DAY}/{START + 9 * DAY + 60}")
    assert faultline.sql("SELECT support, occasions, cause_count FROM pairs WHERE cause = 'drain'") == [
        (3, 3, 3)
    ]


def test_what_comes_in_any_order_in_undeclared_windows_is_no_edge(faultline):
    dice = random.Random(4)
    rows = [
        (start + dice.uniform(0, 7200), node, kind)
        for start in [START + (day + dice.uniform(0, 0.8)) * DAY for day in range(60)]
        for node in NODES
        for kind in ("boot", "drain", "clock")
        if dice.random() < 0.7
    ]
    faultline("ingest", faultline.write("t.csv", table_of(rows)))
    faultline("discover")
    assert accepted(faultline) == {}
    assert ("symmetric",) in faultline.sql("SELECT rejection FROM edges WHERE by_pcmci AND by_te")


def test_few_occasions_count_by_how_surprising_they_are(faultline):
    rows = pairs_at(random_times(3), "trip", "at_once", 0.2) + pairs_at(
        random_times(3, 1), "warm", "much_later", 2000
    )
    rows += [(time, NODES[0], "tick") for time in random_times(50)]
    faultline("ingest", faultline.write("t.csv", table_of(rows)))
    faultline("discover")
    assert accepted(faultline) == {("trip", "at_once"): "node"}
    deletion = why(faultline, "trip", "at_once")["methods"][2]
    assert (deletion["found"], deletion["abstained"]) == (False, True)


def test_a_guard_leaves_the_votes_as_they_are(discovered):
    assert discovered.sql(
        "SELECT by_pcmci, rejection FROM edges WHERE effect = 'after_cron' AND cause = 'cron'"
    ) == [(1, "schedule")]


def test_thousands_of_rare_types_are_set_aside_but_not_a_rare_edge(faultline):
    dice = random.Random(5)
    rows = [(time, dice.choice(NODES), f"t{dice.randrange(1000)}") for time in random_times(5000)]
    faultline(
        "ingest", faultline.write("t.csv", table_of(rows + pairs_at(random_times(6), "rare", "sequel")))
    )
    assert "too rare for any edge" in faultline("discover").stderr
    assert accepted(faultline) == {("rare", "sequel"): "node"}


def test_an_effect_that_is_on_half_of_the_time_is_compared_with_the_rest(faultline):
    """A repeat within a minute joins the episode, so the cause is seldom followed by a new onset."""
    dice = random.Random(6)
    causes = [minute for minute in range(1500) if dice.random() < 0.05]
    effects = {minute for minute in range(1500) if dice.random() < 0.4} | {minute + 2 for minute in causes}
    rows = [(START + 60 * minute, "n1", "cause") for minute in causes]
    rows += [(START + 60 * minute, "n1", "effect") for minute in effects]
    faultline("ingest", faultline.write("t.csv", table_of(sorted(rows))))
    faultline("discover")
    assert accepted(faultline) == {("cause", "effect"): "node"}


def test_storms_are_recognised_and_layers_give_their_edges_a_direction(faultline):
    dice = random.Random(7)
    rows = []
    for pair in range(8):
        for time in random_times(120 + pair):
            node = dice.choice(NODES)
            rows += [(time, node, f"low{pair}"), (time + dice.uniform(-20, 20), node, f"high{pair}")]
    faultline("ingest", faultline.write("t.csv", table_of(rows)))
    assert "storms" in faultline("discover").stdout
    summary = "SELECT count(*), sum(oriented), max(direction_confidence) < 0.7 FROM edges WHERE accepted"
    assert faultline.sql(summary) == [(8, 0, 1)]
    faultline("discover", "--known", faultline.write("k.yaml", "layers:\n  - ['low*']\n  - ['*']\n"))
    assert set(accepted(faultline)) == {(f"low{pair}", f"high{pair}") for pair in range(8)}
    assert faultline.sql(summary) == [(8, 8, 0)]


def test_siblings_that_keep_their_order_are_no_edge_on_busy_linked_nodes(faultline):
    dice = random.Random(3)
    ring = [f"n{number}" for number in range(12)]
    lags = {"first": 5, "second": 11, "third": 26}
    rows = []
    for time in random_times(5000, days=2):
        place = dice.randrange(len(ring))
        rows.append((time, ring[place], "parent"))
        rows += [
            (time + lag * dice.lognormvariate(0, 0.25), ring[(place + step) % len(ring)], child)
            for child, lag in lags.items()
            for step in (-1, 0, 1)
            if dice.random() < 0.4
        ]
    links = "node,neighbor\n" + "".join(f"{node},{ring[i - 1]}\n" for i, node in enumerate(ring))
    table = faultline.write("events.csv", table_of(sorted(rows)))
    faultline("ingest", table, "--topology", faultline.write("links.csv", links))
    faultline("discover")
    assert accepted(faultline) == {("parent", child): "link" for child in lags}
    assert why(faultline, "first", "second")["reason"] == "explained by parent, which leads to both"


def test_an_edge_has_its_lag_when_a_wide_scopes_closest_pairs_share_a_node(faultline):
    rows = []
    for i, time in enumerate(random_times(60)):
        node, lag = (NODES[0], 0.01 + i / 10000) if i % 3 else (NODES[-1], 200 + i)
        rows += [(time, NODES[0], "cause"), (time + lag, node, "effect")]
    faultline("ingest", faultline.write("events.csv", table_of(sorted(rows))))
    faultline("discover")
    [(scope, lag_s)] = faultline.sql("SELECT scope, lag_s FROM edges WHERE accepted")
    assert (scope, lag_s) == ("cabinet", pytest.approx(0.013, abs=0.002))


def test_a_recovery_is_the_effect_only_of_the_trouble_that_it_ends(faultline):
    kinds = {
        "link_down": "subsystem: interconnect, severity: error",
        "link_up": "subsystem: interconnect, severity: info, role: recovery",
        "fan_stopped": "subsystem: power_cooling, severity: error",
        "port_up": "subsystem: interconnect, severity: info, role: recovery",
        "silent": "subsystem: services, severity: error, kind: symptom",
        "answering": "subsystem: services, severity: info, role: recovery",
        "restart": "subsystem: scheduler, severity: info, kind: action",
        "mounted": "subsystem: filesystem, severity: info, role: recovery",
    }
    rules = "rules:\n" + "".join(
        f"  - {{name: site_{name}, {meaning}, description: A test., patterns: ['probe {name}'],"
        f" examples: ['app: probe {name}']}}\n"
        for name, meaning in kinds.items()
    )
    pairs = list(zip(list(kinds)[::2], list(kinds)[1::2], strict=True))
    rows = sorted(row for i, pair in enumerate(pairs) for row in pairs_at(random_times(30 + i), *pair))
    syslog = "".join(f"{stamp(time)}Z {node} app: probe {name}\n" for time, node, name in rows)
    faultline("ingest", faultline.write("syslog", syslog), "--rules", faultline.write("site.yaml", rules))
    faultline("discover")
    assert dict(faultline.sql("SELECT effect, rejection FROM edges WHERE by_pcmci")) == {
        "site_link_up": None,
        "site_port_up": "bookkeeping",
        "site_answering": "bookkeeping",
        "site_mounted": None,
    }


def stamp(time):
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%S.%f")[:-3]


def test_one_jobs_end_and_the_next_ones_start_are_no_finding(faultline):
    dice = random.Random(8)
    lines, time = [], START
    for job in range(1, 300):
        lines.append(f"[{stamp(time)}] sched: Allocate JobId={job} NodeList=n1 #CPUs=4 Partition=p\n")
        time += dice.choice([5, 5000]) * dice.uniform(1, 3)
        lines.append(f"[{stamp(time)}] _job_complete: JobId={job} WEXITSTATUS 1\n")
        time += dice.uniform(0.2, 1)
    faultline("ingest", faultline.write("slurmctld.log", "".join(lines)))
    faultline("discover")
    assert accepted(faultline) == {}
    assert why(faultline, "job_started", "job_failed")["rejection"] == "bookkeeping"
    assert faultline.sql("SELECT * FROM edges WHERE cause = 'job_failed'") == []


def test_a_death_that_is_noticed_late_is_not_the_effect_of_its_silence(faultline):
    dice = random.Random(9)
    syslog, controller = [], []
    for time in sorted(random_times(40)):
        dead = dice.randrange(8)
        syslog.append(f"{stamp(time)}Z x1000c0s{(dead + 1) % 8}b0n0 kernel: {PEER_TIMEOUT}\n")
        controller.append(
            f"[{stamp(time + dice.uniform(250, 350))}] error: Nodes x1000c0s{dead}b0n0 not responding\n"
        )
    faultline(
        "ingest",
        faultline.write("syslog", "".join(syslog)),
        faultline.write("slurmctld.log", "".join(controller)),
    )
    faultline("discover")
    assert faultline.sql("SELECT effect, rejection FROM edges WHERE by_pcmci") == [
        ("node_not_responding", "noticed_late")
    ]
