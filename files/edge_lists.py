"""Edge lists: one link to a row, as in CSV files, SNAP, KONECT and Gephi's edge tables."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.answers import read_answers
from files.columns import Columns
from files.delimited import split_text
from files.headers import has_weight_name
from files.numbers import NUMBER, as_number, each_is
from files.records import Limits, Records, Request
from files.rows import TEXT, Rows, Table, matches, plain
from files.source import FileError, counted, listed, quoted
from files.surveys import is_flag, signs_of
from files.weights import Values, read_values

MOST_ATTRIBUTES = 1_000


class Declared(NamedTuple):
    """What KONECT's or SNAP's opening comments say."""

    nodes: int  # they are numbered from 1 to this, unless it is 0
    signed: bool
    mutual: bool


def read_edge_list(columns: Columns, request: Request, vertices: Table | None = None) -> Records:
    """`vertices` is NodeXL's table of the nodes, with their attributes."""
    table, source, targets, _ = columns
    body, limits, settled = table.body, request.limits, request.columns is not None
    declared = _declared(body, limits)
    if not len(body):
        raise FileError("there are no links below the header; check that it was saved in full")
    people = body.column(source)
    _check_rows(columns, people, settled)
    answers = read_answers(columns, people, settled)
    is_link = np.array(pc.not_equal(answers.named, ""))
    rows = answers.rows[is_link]
    limits.check(links=len(rows))

    vertex = list(map(plain, vertices.header)).index("vertex") if vertices else 0
    listed_first = vertices.body.column(vertex) if vertices else declared.nodes
    labels, first, second = _number_nodes(listed_first, people.take(answers.rows), answers.named)
    limits.check(nodes=len(labels))
    records = Records("an edge list", labels.to_pylist(), first[is_link], second[is_link])
    records.mutual = declared.mutual or _mutual(table)[rows]
    records.notes = body.notes + answers.notes
    if len(targets) == 1:
        values, notes = _read_values(columns, rows, request.weighted)
        records.values = values._replace(are_signs=values.are_signs or declared.signed)
        records.notes += notes
    else:
        records.kind = "a survey" if table.header else "an adjacency list"
        if signs := signs_of(table, targets):
            records.values = Values(np.array(signs)[answers.columns[is_link]], True, False)
        _describe_nodes(records, table, source, skipped=targets)
    if vertices:
        _describe_nodes(records, vertices, vertex, skipped=())
    return records


def read_adjacency_list(text: str, request: Request) -> Records:
    """Each line is a node and then those whom it names, as networkx writes them."""
    if re.search(r"^\S+ \{.*\}$", text[:2_000], re.MULTILINE):
        raise FileError("this is networkx's multiline adjacency list; save it with write_edgelist")
    text = re.sub(r"\A#.*", "", text)  # networkx leaves no space after its first mark
    rows = split_text(re.sub(r"(?m)^(\S+):(?=\s|$)", r"\1", text), request.limits.rows)
    targets = tuple(range(1, max(3, rows.widths.max())))
    return read_edge_list(Columns(Table([], rows), 0, targets), request._replace(columns="0,1+"))


def networkx_table(text: str, max_rows: int) -> Table | None:
    """The table that networkx's `a b {'sign': -1}` lines stand for, if the text is of those."""
    found = re.search(r"^\S+([ \t,])\S+[ \t,]\{('.*)?\}$", text[:2_000], re.MULTILINE)
    if not found:
        return None
    defaults = {"sign": "NA", "weight": "1"}
    patterns = {
        name: re.compile(rf"'{name}': (?:np\.\w+\()?'?([^,}}')]*)")
        for name in defaults
        if f"'{name}':" in text
    }

    def cells(attributes: re.Match[str]) -> str:
        values = {name: pattern.search(attributes[0]) for name, pattern in patterns.items()}
        return "".join(found[1] + (v[1] if v else defaults[name]) for name, v in values.items())

    text = re.sub(r"[ \t,]\{[^{\n]*\}$", cells, text, flags=re.MULTILINE)
    return Table(["source", "target", *patterns], split_text(text, max_rows))


def _read_values(
    columns: Columns, rows: np.ndarray, weighted: bool
) -> tuple[Values, tuple[str, ...]]:
    """The values on these rows, and notes on what was passed over."""
    (header, body), source, targets, value = columns
    # Under a heading such as tie, a blank among ones is no link. A weight may not be left out.
    unnamed = header and not has_weight_name(header)
    missing = 0 if unnamed and value is not None and is_flag(body.column(value)) else np.nan
    linked = Table(header, body[rows])
    values, notes = read_values(linked, (source, *targets), value, weighted, missing)
    ends = [body[:1].column(end)[0].as_py() for end in (source, *targets)]
    if not header and not each_is(ends, NUMBER).all():
        notes += (f"found no header, so took {listed(ends)} as a link",)
    return values, notes


def _declared(body: Rows, limits: Limits) -> Declared:
    comments = "\n".join(body.comments)
    kind = re.match(r"% *(sym|asym|bip) +(\w+)", comments)
    if kind and kind[1] == "bip":
        raise FileError(
            "this is a two-mode KONECT network, whose two columns use the same numbers for "
            "different nodes; give each side labels of its own and delete the % lines"
        )
    konect = kind and re.search(r"^% *(?P<links>\d{1,18}) +(?P<nodes>\d{1,18})", comments, re.M)
    sizes = konect or re.search(
        r"Nodes: *(?P<nodes>\d{1,18})\s+Edges: *(?P<links>\d{1,18})", comments
    )
    if sizes:
        limits.check(nodes=int(sizes["nodes"]), links=int(sizes["links"]))
        if len(body) < int(sizes["links"]):
            raise FileError(
                f"the opening comments promise {counted(int(sizes['links']), 'link')} but there "
                f"are {len(body):,}; fetch the file again, or delete that comment if it is a sample"
            )
    return Declared(
        int(konect["nodes"]) if konect else 0,
        signed=bool(kind and kind[2].endswith("signed")),
        mutual=bool(re.match(r"% *sym |# *Undirected graph", comments)),
    )


def _check_rows(columns: Columns, sources: pa.Array, settled: bool) -> None:
    (header, body), source, targets, _ = columns
    named = body.column(targets[0])
    lacking = pc.equal(sources, "")
    if not (settled or columns.is_survey):  # where a person may name nobody
        lacking = pc.or_(lacking, pc.equal(named, ""))
    for index in np.flatnonzero(lacking)[:1]:
        raise FileError(
            f"{quoted(' '.join(body.row(index)).strip())} lacks one end of a link; complete or "
            "delete the line (to list a node with no links, link it to itself)",
            body.line(index),
        )
    if header:
        again = pc.and_(pc.equal(sources, header[source]), pc.equal(named, header[targets[0]]))
        for index in np.flatnonzero(again)[:1]:
            raise FileError(
                "the header comes again, as if a second network starts here; save each in a "
                "file of its own, or delete this line if they are one",
                body.line(index),
            )
    elif (marked := matches(sources, "[#%].*")).any() and not (
        settled or matches(named, "[#%].*").any()
    ):
        raise columns.table.ask(
            f"{quoted(sources[marked.argmax()].as_py())} could be a comment or a label; "
            "put a space after the mark if it is a comment",
            {(0, 1, 2)[: columns.table.width]: "if it is a label"},
            body.line(marked.argmax()),
        )
    if len(targets) == 1:
        body.check_widths(columns.table.width)
    elif header:
        body[body.widths > len(header)].check_widths(len(header))


def _number_nodes(
    declared: pa.Array | int, sources: pa.Array, targets: pa.Array
) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The labels, as declared and then as they first appear, and the numbers of both ends.

    A count declares the labels from 1 up to it, if there are no others.
    """
    interleaved = np.arange(2 * len(sources)).reshape(2, -1).T.ravel()
    encoded = pa.concat_arrays([sources, targets]).take(interleaved).dictionary_encode()
    seen = encoded.dictionary
    if isinstance(declared, int):
        serial = pc.cast(pa.array(np.arange(1, declared + 1)), TEXT)
        declared = serial if pc.all(pc.is_in(seen, serial)).as_py() else serial[:0]
    labels, numbers = seen, encoded.indices.to_numpy()
    if len(declared) or seen.index("").as_py() >= 0:
        labels = pa.concat_arrays([declared, seen]).unique()
        labels = labels.filter(pc.not_equal(labels, ""))
        numbers = pc.index_in(seen, labels).fill_null(-1).to_numpy()[numbers]
    return labels, numbers[0::2], numbers[1::2]


def _mutual(table: Table) -> np.ndarray:
    """Which rows Gephi's Type column calls undirected."""
    headings = list(map(plain, table.header))
    if "type" not in headings:
        return np.zeros(len(table.body), bool)
    return matches(table.body.column(headings.index("type")), "undirected|mutual")


def _describe_nodes(records: Records, table: Table, label: int, skipped: tuple[int, ...]) -> None:
    """Keep the other columns of a table with a row per node as the nodes' attributes."""
    header, body = table
    row_of = pc.index_in(pa.array(records.labels, TEXT), body.column(label))
    for index, heading in enumerate(header[:MOST_ATTRIBUTES]):
        if heading and index not in (label, *skipped):
            cells = body.column(index).take(row_of).to_pylist()
            if any(cells):
                records.attributes[heading] = [as_number(cell) if cell else None for cell in cells]
    records.notes += records.take_positions()
