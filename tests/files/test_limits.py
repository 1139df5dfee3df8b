import os
import subprocess
import sys
import zipfile

import pytest

from files.source import MAX_DOCUMENT_BYTES, MAX_TABLE_BYTES
from networks import load_network, load_network_with_report, read_ballots

SHEET = "xl/worksheets/sheet2.xml"
ENTITIES = '<!DOCTYPE x [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]>'

TRIANGLES = {
    "a.csv": "a,b\nb,c\nc,a\n",
    "matrix.csv": ",a,b,c\na,0,1,1\nb,0,0,1\nc,0,0,0\n",
    "a.net": "*Vertices 3\n*Edgeslist\n1 2 3\n2 3\n",
    "a.gml": "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 ] "
    "edge [ source 2 target 3 ] edge [ source 3 target 1 ] ]",
    "a.graphml": '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph><node id="a"/>'
    '<node id="b"/><node id="c"/><edge source="a" target="b"/><edge source="b" target="c"/>'
    '<edge source="c" target="a"/></graph></graphml>',
}


@pytest.mark.parametrize("name", TRIANGLES)
def test_both_sides_of_each_limit(name, save):
    path = save(TRIANGLES[name], name)
    assert load_network_with_report(path, max_nodes=3, max_links=3)[0].n_links == 3
    with pytest.raises(ValueError, match="3 nodes, and the limit is 2"):
        load_network_with_report(path, max_nodes=2)
    with pytest.raises(ValueError, match="3 links, and the limit is 2"):
        load_network_with_report(path, max_links=2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.net", "*Vertices 1000000000\n*Edges\n1 2\n"),
        ("a.dl", "dl n=1000000000 format=edgelist1\ndata:\n1 2\n"),
        ("a.mtx", "%%MatrixMarket matrix coordinate pattern general\n1000000000 1000000000 0\n"),
        ("out.big", "% sym unweighted\n% 1 1000000000 1000000000\n1 2\n"),
        ("a.txt", "# Nodes: 1000000000 Edges: 1\n1 2\n"),
    ],
)
def test_a_tiny_file_that_declares_a_billion_nodes(name, text, save):
    with pytest.raises(ValueError, match="1,000,000,000 nodes, and the limit is"):
        load_network(save(text, name))


def test_a_tiny_file_that_declares_a_billion_candidates(save):
    with pytest.raises(ValueError, match="1,000,000,000 candidates"):
        read_ballots(save("# NUMBER ALTERNATIVES: 1000000000\n1: 1\n", "a.soi"))


def test_a_long_table_is_refused_before_it_is_split(save):
    with pytest.raises(ValueError, match="more rows than"):
        load_network_with_report(save("a,b\n" * 1_000), max_nodes=10, max_links=10)


def test_a_huge_file_is_refused_by_its_size(save):
    path = save("a,b\n" * 20_000)
    os.truncate(path, MAX_TABLE_BYTES + 1)
    with pytest.raises(ValueError, match="the limit for its format is 1,000 MB"):
        load_network(path)


def test_xml_entities_are_not_expanded(save):
    text = ENTITIES + TRIANGLES["a.graphml"].replace('"a"', '"&b;"')
    with pytest.raises(ValueError, match="declares an entity"):
        load_network(save(text, "a.graphml"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + " " * MAX_DOCUMENT_BYTES, "the limit for its format is 200 MB"),
        (lambda xml: ENTITIES + xml, "not a sound xlsx"),
        (lambda xml: xml.replace('<row r="2"', '<row r="1000000000"'), "cells for a workbook"),
    ],
)
def test_hostile_workbooks(change, message, save_workbook, tmp_path):
    hostile = tmp_path / "hostile.xlsx"
    with (
        zipfile.ZipFile(save_workbook(Links=[[1, 2], [2, 3]])) as sound,
        zipfile.ZipFile(hostile, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in sound.namelist():
            xml = sound.read(name).decode()
            archive.writestr(name, change(xml) if name == SHEET else xml)
    with pytest.raises(ValueError, match=message):
        load_network(hostile)


def test_a_csv_loads_no_other_formats_libraries_and_reports_to_stderr(save, pytestconfig):
    script = (
        "import sys, networks; networks.load_network(sys.argv[1]);"
        "print({'networkx', 'openpyxl', 'scipy.io', 'numba'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, save(TRIANGLES["a.csv"])]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.stdout == "set()\n"
    assert done.stderr.startswith("data.csv: read 3 nodes and 3 links")
