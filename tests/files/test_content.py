"""Encodings, compressed files, and formats that are not read."""

import bz2
import gzip
import io
import pickle
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from networks import FileError, load_network, load_network_with_report, read_signals

LINKS = "source,target\na,b\n"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("aZéüñøŒ€’ßÅ", min_size=1, max_size=4), min_size=1, unique=True))
def test_labels_survive_each_encoding(encoding, tmp_path_factory, names):
    labels = [f"n{name}n" for name in names]
    path = tmp_path_factory.getbasetemp() / "links.csv"
    path.write_bytes("".join(["from,to\r\n", *(f"{n},{n}\r\n" for n in labels)]).encode(encoding))
    assert load_network(path).labels == labels


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv.gz", gzip.compress(LINKS.encode("utf-16"))),
        ("a.adjlist.GZ", gzip.compress(b"a b\nb\n")),
        ("a.zip", zipped({"data/": "", "data/a.csv": LINKS, "__MACOSX/._a.csv": "\0"})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_compressed_files(name, content, save, summary):
    assert summary(save(content, name)) == (["a", "b"], {"a b"})


def test_any_reader_unpacks(save):
    assert read_signals(save(gzip.compress(b"H\nT\n"), "a.gz")).tolist() == [1, 0]


def test_one_file_of_several_in_a_zip(save, summary):
    path = save(zipped({"README": "Hello", "a.csv": LINKS}), "a.zip")
    assert summary(path, part="a.csv")[1] == {"a b"}
    with pytest.raises(FileError, match=r"holds 2 files; give part='README', or part='a\.csv'"):
        load_network(path)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.csv": data})])
def test_the_limit_on_size_applies_after_unpacking(pack, save):
    with pytest.raises(FileError, match="unpacks to more than the limit of 1 MB"):
        load_network_with_report(save(pack(b"a,b\n" * 300_000), "a.bin"), max_bytes=10**6)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.gz", gzip.compress(LINKS.encode())[:-6], "cannot be unpacked"),
        ("a.zip", zipped({"a.csv": LINKS})[:-30], "cannot be unpacked"),
        ("a.bz2", bz2.compress(LINKS.encode()), "bzip2"),
        ("a.rds", gzip.compress(b"X\n\0\0\0\3"), "R data"),
        ("a.pkl", pickle.dumps([1]), "a pickle"),
        ("a.ods", zipped({"mimetype": "", "content.xml": ""}), "OpenDocument"),
        ("a.sif", "a pp b\n", "SIF"),
        ("a.txt", "*node data\nID\na\n", "VNA"),
        ("a.csv", LINKS.encode("utf-16-le"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(name, content, message, save):
    with pytest.raises(FileError, match=message):
        load_network(save(content, name))
