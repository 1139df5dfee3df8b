"""Edge lists: one link to a row, as in CSV files, SNAP, KONECT and Gephi's edge tables."""

from __future__ import annotations

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.headers import ADVICE, Columns
from files.records import Limits, Records
from files.rows import TEXT, Rows, matches
from files.source import FileError, counted, quoted
from files.weights import to_weights


def read_edge_list(columns: Columns, limits: Limits) -> Records:
    body = columns.body
    declared_nodes, declared_signs = _declared(body, limits)
    if not len(body):
        raise FileError("there are no links below the header; check that it was saved in full")
    limits.check(links=len(body))
    sources, targets = body.column(columns.source), body.column(columns.target)
    _check_ends(columns, sources, targets)
    body.check_widths(len(columns.header) or int(body.widths[0]))
    weights, typed_signs = None, False
    if columns.weight is not None:
        weights, typed_signs = to_weights(body.column(columns.weight), body.line)

    # Interleaved, the ends are numbered in order of first appearance.
    ends = body.cells.take((body.starts[:, None] + [columns.source, columns.target]).ravel())
    encoded = ends.dictionary_encode()
    labels, numbers = encoded.dictionary, encoded.indices.to_numpy()
    if declared_nodes:
        declared = pc.cast(pa.array(np.arange(1, declared_nodes + 1)), TEXT)
        places = pc.index_in(labels, declared)
        if not places.null_count:
            labels, numbers = declared, places.to_numpy()[numbers]
    limits.check(nodes=len(labels))
    return Records(
        "an edge list",
        labels.to_pylist(),
        numbers[0::2],
        numbers[1::2],
        weights,
        has_signs=columns.has_signs or typed_signs or declared_signs,
        notes=body.notes,
    )


def without_attribute_dicts(text: str) -> str:
    """Rewrite networkx's `a b {'sign': -1}` lines with a plain third column."""
    if not re.search(r"^\S+[ \t,]\S+[ \t,]\{('.*)?\}$", text[:2_000], re.MULTILINE):
        return text
    name = "sign" if "'sign':" in text else "weight"
    value = re.compile(rf"'{name}': (?:np\.\w+\()?'?([^,}}')]*)")

    def column(attributes: re.Match[str]) -> str:
        found = value.search(attributes[0])
        if name == "weight":
            return found[1] if found else "1"
        return {"1": "+", "-1": "-"}.get(found[1], found[1]) if found else "NA"

    return re.sub(r"\{[^{\n]*\}$", column, text, flags=re.MULTILINE)


def _declared(body: Rows, limits: Limits) -> tuple[int, bool]:
    """From KONECT's or SNAP's opening comments: the nodes 1 to n, and whether links are signed."""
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
    return int(konect["nodes"]) if konect else 0, bool(kind and kind[2].endswith("signed"))


def _check_ends(columns: Columns, sources: pa.Array, targets: pa.Array) -> None:
    body = columns.body
    for index in np.flatnonzero(pc.or_(pc.equal(sources, ""), pc.equal(targets, "")))[:1]:
        raise FileError(
            f"{quoted(' '.join(body.row(index)).strip())} lacks one end of a link; complete or "
            "delete the line (to list a node with no links, link it to itself)",
            body.line(index),
        )
    if columns.header:
        source, target = columns.header[columns.source], columns.header[columns.target]
        again = pc.and_(pc.equal(sources, source), pc.equal(targets, target))
        for index in np.flatnonzero(again)[:1]:
            raise FileError(
                "the header comes again, as if a second network starts here; save each in a "
                "file of its own, or delete this line if they are one",
                body.line(index),
            )
    elif (marked := matches(sources, "[#%].*")).any() and not matches(targets, "[#%].*").any():
        raise FileError(
            f"{quoted(sources[marked.argmax()].as_py())} could be a comment or a label; "
            f"put a space after the mark if it is a comment, or else {ADVICE}",
            body.line(marked.argmax()),
        )
