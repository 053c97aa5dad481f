"""Outages, incidents and what they cost: what counts as a failure, and what does not."""

import csv
import json
import random

import pytest
from harness import reference_data
from outage_data import (
    crash,
    deletion,
    drain,
    epoch,
    failed_epilog,
    job,
    log,
    reservation,
    resume,
    stamp,
)


def analyse(faultline, *events, options=()):
    faultline("run", faultline.write("slurmctld.log", log(*events)), "-o", "r.json", *options)
    return json.loads((faultline.folder / "r.json").read_text())


def outages(faultline):
    """Each as node, start and end in hours, and kind."""
    return faultline.sql(
        'SELECT node, round((start - ?1) / 3600, 2), round(("end" - ?1) / 3600, 2), kind FROM outages'
        " ORDER BY start, node",
        epoch(0),
    )


def killed(number, nodes, start, end, node):
    return job(number, nodes, start, end, f"Killing JobId={{}} on failed node {node}")


def test_a_crash_costs_its_downtime_and_the_job_that_it_killed(faultline):
    data = analyse(faultline, killed(5, "n[1-4]", 1, 3, "n2"), crash("n2", 3, 4.5))
    assert outages(faultline) == [("n2", 3, 4.5, "alone")]
    assert data["totals"] | {"incidents": 0} == {"incidents": 0, "failures": 1, "jobs": 1, "node_hours": 9.5}
    assert data["subsystems"][0]["mtbf_s"] is None
    assert "every" not in data["findings"][0]["detail"]


def test_explain_gives_an_incident_the_same_node_hours(faultline):
    weeks_later = 24 * 20
    events = [killed(5, "n[1-4]", 1, 3, "n2"), failed_epilog("n2", 3), resume("n2", weeks_later)]
    data = analyse(faultline, *events)
    answer = json.loads(faultline("explain", "--job", 5, "--format", "json").stdout)
    assert answer["impact"]["node_hours"] == data["incidents"][0]["node_hours"] == 8 + weeks_later - 3


def test_a_job_that_starts_weeks_later_ends_the_outage_for_explain_too(faultline):
    weeks_later = 24 * 20
    later_jobs = [job(6, "n[2-3]", weeks_later, weeks_later + 1), job(7, "n2", 900, 901)]
    data = analyse(faultline, killed(5, "n[1-4]", 1, 3, "n2"), failed_epilog("n2", 3), *later_jobs)
    answer = json.loads(faultline("explain", "--job", 5, "--format", "json").stdout)
    assert answer["impact"]["node_hours"] == data["incidents"][0]["node_hours"] == 8 + weeks_later - 3


def test_a_job_before_the_period_shows_that_a_drained_node_had_returned(faultline):
    events = [failed_epilog("n2", 3), job(6, "n[2-3]", 100, 101), crash("n2", 600, 601)]
    faultline("ingest", faultline.write("slurmctld.log", log(*events)))
    faultline("discover", "--from", stamp(500))
    assert outages(faultline) == [("n2", 600, 601, "alone")]


def test_jobs_that_shared_a_node_lose_its_time_once(faultline):
    data = analyse(faultline, killed(5, "n1", 0, 4, "n1"), killed(6, "n1", 2, 4, "n1"), crash("n1", 4, 5))
    assert (data["totals"]["jobs"], data["totals"]["node_hours"]) == (2, 5)


def test_users_own_failures_are_counted_apart(faultline):
    data = analyse(
        faultline,
        job(1, "n1", 0, 1),
        job(2, "n1", 2, 3, "Time limit exhausted for JobId={}"),
        job(3, "n2", 4, 5, "_job_complete: JobId={} WEXITSTATUS 1"),
        job(4, "n2", 6, 7),
    )
    assert data["totals"]["failures"] == 0
    assert {name: count for name, count in data["job_outcomes"].items() if count} == {
        "completed": 2,
        "application": 1,
        "unknown": 1,
    }


def test_a_drain_lasts_through_a_reboot_until_it_is_lifted(faultline):
    analyse(faultline, failed_epilog("n1", 1), crash("n1", 5, 5.2), resume("n1", 9))
    assert outages(faultline) == [("n1", 1, 9, "alone")]


@pytest.mark.parametrize(
    ("reason", "kind"),
    [("BIOS update", "planned"), ("NHC: /scratch is not mounted", "alone"), ("Kill task failed", "alone")],
)
def test_a_drain_is_planned_unless_its_reason_is_a_fault(faultline, reason, kind):
    data = analyse(faultline, drain("n1", 1, reason), resume("n1", 3))
    assert faultline.sql("SELECT kind, reason FROM outages") == [(kind, reason)]
    assert data["totals"]["node_hours"] == (0 if kind == "planned" else 2)


def test_an_ordered_reboot_is_planned(faultline):
    analyse(
        faultline, [(1, "reboot request queued for nodes n[1-2]")], crash("n1", 1.1, 2), crash("n2", 5, 6)
    )
    assert [row[3] for row in outages(faultline)] == ["planned", "alone"]


def test_an_order_logged_just_after_its_effect_counts_but_a_later_repair_does_not(faultline):
    at = int(epoch(0))
    lines = [
        f"node-1 node status {at} 1 configured out",
        f"77 shutdown_cmd new {at + 1} 1 Targeting domains:node-D0 and nodes:node-1",
        f"node-2 node status {at + 5000} 1 not responding",
        f"node-2 action start {at + 5300} 1 halt  (command 78)",
        f"node-1 node status {at + 7200} 1 running",
        f"node-2 node status {at + 8600} 1 running",
    ]
    faultline("run", faultline.write("hpc.log", "".join(f"{i} {line}\n" for i, line in enumerate(lines, 1))))
    assert [row[3] for row in outages(faultline)] == ["planned", "alone"]
    assert faultline.sql("SELECT root_type FROM incidents WHERE failure") == [("node_status_not_responding",)]
    assert faultline.sql("SELECT name FROM nodes WHERE NOT stand_in ORDER BY 1") == [("node-1",), ("node-2",)]


def test_a_tables_repeats_and_storms_are_one_incident_each(faultline):
    rows = [f"{epoch(i)},n1,coolant" for i in range(10)] + [f"{epoch(2000)},n1,coolant"]
    rows += [f"{epoch(500) + i},n{i},{'power' if i % 2 else 'card'}" for i in range(20)]
    faultline("run", faultline.write("events.csv", "time,node,type\n" + "\n".join(rows) + "\n"))
    assert faultline.sql("SELECT episodes, nodes FROM incidents ORDER BY id") == [(10, 1), (20, 20), (1, 1)]


def test_a_node_that_is_still_out_counts_until_the_logs_end(faultline):
    data = analyse(faultline, crash("n1", 1), job(1, "n2", 0, 11))
    assert outages(faultline) == [("n1", 1, None, "alone")]
    assert data["totals"]["node_hours"] == 10


def test_a_lost_return_adds_no_time_and_hides_no_failure(faultline):
    data = analyse(faultline, crash("n1", 1), crash("n1", 100, 101))
    assert (data["totals"]["failures"], data["totals"]["node_hours"]) == (2, 1)


def test_a_login_node_fails_but_loses_no_compute_time(faultline):
    data = analyse(faultline, crash("login2", 1, 50), job(1, "n1", 0, 60))
    assert (data["totals"]["failures"], data["totals"]["node_hours"]) == (1, 0)


def test_a_state_table_gives_its_own_ends(faultline):
    table = "Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User\n"
    table += f"c|n1|{stamp(1)}|{stamp(4)}|DOWN*|Not responding|slurm(202)\n"
    table += f"c|n2|{stamp(6)}|{stamp(8)}|DRAIN|new firmware|root(0)\n"
    faultline("run", faultline.write("events.txt", table))
    assert outages(faultline) == [("n1", 1, 4, "alone"), ("n2", 6, 8, "planned")]


def test_nodes_that_fail_alike_within_minutes_are_one_incident(faultline):
    nodes = [f"n{i}" for i in range(1, 9)]
    events = [failed_epilog(node, 20 + i / 30) + resume(node, 30 + i / 30) for i, node in enumerate(nodes)]
    data = analyse(faultline, *events, crash("n9", 20.1, 21.1))
    assert [(row["nodes"], round(row["node_hours"]), row["shared"]) for row in data["incidents"]] == [
        (8, 80, "something common to all"),
        (1, 1, None),
    ]
    assert sorted(row[3] for row in outages(faultline)) == ["alone"] + ["shared"] * 8
    assert "took 8 nodes out of service and cost 80 node-hours" in data["stories"][0]["text"]


@pytest.mark.parametrize(
    ("nodes", "shared"), [("x1000c3s[0-3]b0n0", "chassis x1000c3"), ("x100[0-3]c0s0b0n0", "job 5")]
)
def test_a_shared_outage_names_what_the_nodes_share(faultline, nodes, shared):
    data = analyse(faultline, job(5, nodes, 0, 2), crash(nodes, 1, 3))
    assert [row["shared"] for row in data["incidents"]] == [shared]


@pytest.mark.parametrize("zone", ["UTC", "America/Denver"])
def test_a_reservation_is_planned_work_until_it_is_deleted(faultline, zone):
    data = analyse(
        faultline,
        reservation("patching", "root", "n[1-4]", created=0, start=100),
        crash("n3", 99, 99.5),
        crash("n1", 101, 102),
        crash("n7", 103, 104),
        deletion("patching", 110),
        crash("n1", 111, 112),
        options=["--tz", zone],
    )
    assert [(row[0], row[3]) for row in outages(faultline)] == [
        ("n3", "alone"),
        ("n1", "planned"),
        ("n7", "alone"),
        ("n1", "alone"),
    ]
    assert data["totals"]["failures"] == 3


def test_a_reservation_with_an_impossible_date_excuses_nothing(faultline):
    ((created, text),) = reservation("patching", "root", "n1", created=0, start=0)
    damaged = text.partition(" end=")[0] + " end=2999-25-01T00:00:00 MaxStartDelay="
    assert analyse(faultline, [(created, damaged)], crash("n1", 2, 3))["totals"]["failures"] == 1


def test_a_users_reservation_does_not_excuse_a_node_that_dies_under_a_job(faultline):
    events = [reservation("course", "ann", "n1", 0, 0), killed(5, "n1", 1, 2, "n1"), crash("n1", 2, 3)]
    assert analyse(faultline, *events)["totals"]["failures"] == 1


def test_the_database_remembers_declared_windows_until_they_are_dropped(faultline):
    known = faultline.write("known.yaml", f"maintenance:\n  - {{from: {stamp(0)}, to: {stamp(5)}}}\n")
    analyse(faultline, crash("n1", 1, 2), crash("n1", 9, 10), options=["--known", known])
    known.unlink()
    faultline("discover")
    assert [row[3] for row in outages(faultline)] == ["planned", "alone"]
    faultline("discover", "--forget-known")
    assert [row[3] for row in outages(faultline)] == ["alone", "alone"]


def test_a_report_on_a_period_counts_that_period_alone(faultline):
    analyse(faultline, job(1, "n[1-2]", 0, 0.5), crash("n1", 1, 2), crash("n2", 30, 33), job(2, "n1", 47, 48))
    data = json.loads(faultline("report", "--from", stamp(24), "--format", "json").stdout)
    assert (data["totals"]["failures"], data["totals"]["node_hours"]) == (1, 3)
    assert data["availability"]["availability"] == pytest.approx(1 - 3 / 48)
    assert "outside the results" in faultline("report", "--from", "2030-01-01", status=1).stderr


def test_a_long_silence_gets_a_caution(faultline):
    jobs = [job(i, "n1", i + 500 * (i >= 100), i + 500 * (i >= 100) + 0.5) for i in range(200)]
    assert "silent from 2025-03-07 to 2025-03-28" in analyse(faultline, *jobs)["caveats"][0]


def test_a_wrong_clock_moves_no_figure_and_gets_a_caution(faultline):
    before = analyse(faultline, *(crash("n1", 10 * i, 10 * i + 1) for i in range(5)))
    stray = faultline.write("n1.log", "1970-01-01T00:00:09+00:00 n1 kernel: EDAC MC0: 1 CE memory error\n")
    header = "JobID|State|ExitCode|Start|End|NodeList\n"
    false_start = faultline.write("jobs.txt", f"{header}9|NODE_FAIL|0:0|1970-01-02T00:00:00|{stamp(20)}|n1\n")
    faultline("run", stray, false_start, "-o", "r.json")
    after = json.loads((faultline.folder / "r.json").read_text())
    assert after["totals"]["node_hours"] == before["totals"]["node_hours"] == 5
    assert after["subsystems"][0]["mtbf_s"] == before["subsystems"][0]["mtbf_s"]
    assert "n1.log:1 on 1970-01-01" in after["caveats"][0]
    assert "job 9" in after["caveats"][1]


@pytest.mark.parametrize(("zone", "agree"), [("UTC", True), ("Europe/Oslo", False)])
def test_an_offset_between_two_logs_makes_a_caution_and_no_edge(faultline, zone, agree):
    rng = random.Random(2)
    deaths = [(f"n{rng.randrange(40)}", 5 * i + rng.uniform(0, 4)) for i in range(60)]
    panics = [
        f"{stamp(at)}+00:00 {node} kernel: watchdog: BUG: soft lockup - CPU#3 stuck\n" for node, at in deaths
    ]
    faultline("ingest", faultline.write("messages", "".join(panics)))
    events = [crash(node, at + rng.uniform(0.05, 0.1), at + 0.6) for node, at in deaths]
    data = analyse(faultline, *events, options=["--tz", zone])
    assert any("lockup" in row["cause"] + row["effect"] for row in data["edges"]) == agree
    assert any("60 min" in text and "--tz" in text for text in data["caveats"]) != agree


def test_results_say_when_new_rules_have_outdated_them(faultline):
    assert analyse(faultline, crash("n1", 1, 2))["caveats"] == []
    rules = faultline.write("site.yaml", "rules:\n  - {name: node_set_down, severity: error}\n")
    faultline("taxonomy", "apply", "--rules", rules)
    assert "typed again" in faultline("report", "-o", "-").stdout
    faultline("discover")
    assert "typed again" not in faultline("report", "-o", "-").stdout


def test_an_operators_word_outlasts_a_rerun(faultline):
    analyse(faultline, crash("n1", 1, 2), crash("n2", 5, 8))
    faultline("correct", "--node", "n1.example.org", "--at", stamp(1.2), "--planned")
    [(incident,)] = faultline.sql("SELECT incident FROM outages WHERE node = 'n2'")
    faultline("correct", "--incident", incident, "--cause", "loose <cable>", "--ticket", "T-4")
    for _ in range(2):
        data = json.loads(faultline("report", "--format", "json").stdout)
        assert (data["totals"]["failures"], data["totals"]["node_hours"]) == (1, 3)
        assert "The operator's word: loose <cable> (ticket T-4)." in data["stories"][0]["text"]
        assert [row[3] for row in outages(faultline)] == ["planned", "alone"]
        faultline("discover")
    faultline("correct", "--node", "n1", "--at", stamp(1), "--drop")
    assert faultline.sql("SELECT sum(failures) FROM subsystem_failures") == [(2,)]


def test_tickets_give_the_site_its_own_measure(faultline):
    events = [failed_epilog("n1", 1), resume("n1", 2), failed_epilog("n2", 9), resume("n2", 10)]
    analyse(faultline, *events, crash("n3", 20, 21), crash("n4", 30, 31))
    rows = [
        "\ufeffTicket;Node;Time;Cause;Subsystem;Planned",
        f'1;n1;{stamp(1)};"a ""bad""\r\nscript";scheduler;',
    ]
    rows += [
        f"2;n2;{stamp(9)};disk;storage;no",
        f"3;n3;{stamp(20)};DIMM;memory;",
        "",
        f"4;n4;{stamp(30)};;;yes",
    ]
    rows += [f"5;n9;{stamp(40)};fan;;"]
    said = " ".join(
        faultline("correct", "--tickets", faultline.write("t.csv", "\r\n".join(rows))).stdout.split()
    )
    assert "agreed with them in 1 of 2" in said
    counts = json.loads(faultline("report", "--format", "json").stdout)["corrections"]
    assert counts == dict(recorded=5, right=1, wrong=1, no_claim=1, planned=1, unmatched=1, uncompared=0)
    assert faultline.sql("SELECT cause FROM corrections WHERE ticket = '1'") == [('a "bad" script',)]


def test_tickets_may_have_a_title_and_old_line_ends(faultline):
    analyse(faultline, crash("n1", 1, 2))
    faultline(
        "correct", "--tickets", faultline.write("t.csv", f"March\r\rtime,node,cause\r{stamp(1)},n1,fan\r")
    )
    assert faultline.sql("SELECT node, cause, incident FROM corrections") == [("n1", "fan", 1)]


@pytest.mark.parametrize("time", ["yesterday", "45719.5"])
def test_a_bad_ticket_is_named_and_none_is_recorded(faultline, time):
    analyse(faultline, crash("n1", 1, 2))
    tickets = faultline.write("t.csv", f"time,node,cause\n{stamp(1)},n1,fan\n{time},n1,fan\n")
    assert f"t.csv:3: '{time}' is not a time" in faultline("correct", "--tickets", tickets, status=1).stderr
    assert faultline.sql("SELECT count(*) FROM corrections") == [(0,)]
    assert "--node and --at" in faultline("correct", "--planned", status=2).stderr


def test_lone_outages_match_the_records_of_the_operators_at_los_alamos(faultline):
    with reference_data("lanl/operators-2004.csv").open() as table:
        records = [(row["node"], int(row["time"])) for row in csv.DictReader(table)]
    faultline("ingest", reference_data("lanl/HPC.log.gz"))
    faultline("discover", "--from", "2004-01-01", "--to", "2005-01-01")
    found = faultline.sql("SELECT node, start FROM outages WHERE kind = 'alone'")

    def matched(these, those):
        return sum(any(a == b and abs(s - t) <= 1800 for b, t in those) for a, s in these) / len(these)

    precision, recall = matched(found, records), matched(records, found)
    assert 2 * precision * recall / (precision + recall) >= 0.65


@pytest.mark.parametrize(
    ("first_line", "kind"),
    [("Kernel panic - not syncing: Fatal", "alone"), ("reboot: Restarting system", "planned")],
)
def test_without_a_scheduler_a_boot_ends_the_outage(faultline, first_line, kind):
    lines = [
        (1, first_line),
        (1.5, "Linux version 5.14.0-427.el9.x86_64 (builder@host) #1 SMP"),
        (9, "eth0: link is up"),
    ]
    faultline(
        "run", faultline.write("messages", "".join(f"{stamp(at)}Z n1 kernel: {text}\n" for at, text in lines))
    )
    assert outages(faultline) == [("n1", 1, 1.5, kind)]
