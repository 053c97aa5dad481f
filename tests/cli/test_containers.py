"""Compressed files, archives and encodings give the lines that were put in."""

import bz2
import gzip
import io
import lzma
import subprocess
import tarfile
import zipfile

import pytest


def log(host="n1", lines=3000):
    return b"".join(
        f"2025-03-07T09:{i // 60 % 60:02}:{i % 60:02}Z {host} a[{i}]: sample {i * 7919 % 100003}\n".encode()
        for i in range(lines)
    )


def zstd(data):
    return subprocess.run(["zstd", "-qc"], input=data, capture_output=True, check=True).stdout


def tar(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


PACKERS = {
    "gzip": gzip.compress,
    "joined gzip": lambda data: gzip.compress(data[:1001]) + gzip.compress(data[1001:]) + bytes(512),
    "zstd": zstd,
    "xz": lzma.compress,
    "bzip2": bz2.compress,
    "tar": lambda data: tar({"logs/a": data, "logs/._a": b"\0\5", "empty.zst": zstd(b"")}),
    "zip": lambda data: zipped({"logs/": b"", "logs/a": data}),
    "gzip in tar in xz": lambda data: lzma.compress(tar({"a.1.gz": gzip.compress(data)})),
    "utf-16": lambda data: data.decode().encode("utf-16"),
    "utf-16 without a mark": lambda data: data.decode().encode("utf-16-be"),
    "lone cr": lambda data: data.replace(b"\n", b"\r"),
}


def stored(faultline):
    return faultline("events", "--raw", text=False).stdout


@pytest.mark.parametrize("kind", PACKERS)
def test_containers_are_told_by_content(faultline, kind):
    text = log() + "2025-03-07T10:00:00Z n1 a: 21 °C 🔥\n".encode()
    faultline("ingest", faultline.write("packed", PACKERS[kind](text)))
    assert stored(faultline) == text


def test_an_archive_through_a_pipe(faultline):
    faultline("ingest", "-", stdin=gzip.compress(tar({"a": log("n1"), "b": log("n2")})), text=False)
    assert stored(faultline) == log("n1") + log("n2")


@pytest.mark.parametrize("kind", ["gzip", "zstd", "xz", "tar", "zip"])
def test_a_cut_off_file_keeps_what_was_read(faultline, kind):
    text = log(lines=12000)
    packed = PACKERS[kind](text)
    result = faultline("ingest", faultline.write("cut", packed[: len(packed) * 2 // 3]), status=1)
    assert "cut off" in result.stderr
    kept = stored(faultline).rstrip(b"\n")
    assert len(kept) > len(text) // 4
    assert text.startswith(kept)


def test_members_after_a_damaged_one_are_read(faultline):
    damaged = gzip.compress(log("n1"))[:-8] + bytes(8)
    result = faultline("ingest", faultline.write("all.tar", tar({"a.gz": damaged, "b": log("n2")})), status=1)
    assert "all.tar/a.gz" in result.stderr
    assert "checksum" in result.stderr
    assert stored(faultline).endswith(log("n2"))


def test_nesting_has_a_limit(faultline):
    packed = log(lines=1)
    for _ in range(9):
        packed = gzip.compress(packed)
    assert "limit of 8" in faultline("ingest", faultline.write("deep.gz", packed), status=1).stderr


def test_expansion_has_a_limit(faultline):
    entry = tarfile.TarInfo("._skipped")
    entry.size = 400 << 20
    packed = zstd(entry.tobuf()) + zstd(bytes(8 << 20)) * 50
    assert "expands past" in faultline("ingest", faultline.write("huge.tar.zst", packed), status=1).stderr


def test_folders_are_walked_in_order_and_only_once(faultline):
    for name in ("n10", "n2"):
        faultline.write(f"logs/{name}/messages", log(name, 2))
    (faultline.folder / "logs/n2/loop").symlink_to("..")
    faultline("ingest", "logs")
    assert stored(faultline) == log("n2", 2) + log("n10", 2)


@pytest.mark.parametrize("kind", ["utf-16", "lone cr", "gzip"])
def test_site_files_may_be_saved_in_any_way_too(faultline, kind):
    links = faultline.write("links.csv", PACKERS[kind](b"node,neighbor\nn1,n2\nn1,n3\n"))
    faultline("ingest", faultline.write("log", log(lines=1)), "--topology", links)
    assert faultline.sql("SELECT count(*) FROM node_links") == [(2,)]
