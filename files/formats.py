"""Tell a file's format from how it begins, and hold that against its extension."""

from __future__ import annotations

import re

from files.source import FileError

TABLE = "a text table"
WORKBOOK = "an xlsx workbook"
ADJACENCY_LIST = "an adjacency list"
GRAPHML = "GraphML"
GEXF = "GEXF"
GML = "GML"
PAJEK = "Pajek"
MATRIX_MARKET = "Matrix Market"
UCINET = "UCINET DL"
PREFLIB = "PrefLib ballots"

EXTENSIONS = {
    TABLE: (".csv", ".tsv", ".edges", ".edgelist"),
    WORKBOOK: (".xlsx", ".xlsm"),
    ADJACENCY_LIST: (".adjlist",),
    GRAPHML: (".graphml",),
    GEXF: (".gexf",),
    GML: (".gml",),
    PAJEK: (".net", ".paj"),
    MATRIX_MARKET: (".mtx",),
    UCINET: (".dl",),
    PREFLIB: (".soc", ".soi", ".toc", ".toi"),
}

# The first pattern found near the start decides. Formats that we do not read are here too, so
# that a refusal can name them, and because their lines might pass for an edge list.
BINARY_SIGNATURES = {
    "an OpenDocument file": rb"PK\x03\x04.{26}mimetype",
    WORKBOOK: rb"PK\x03\x04",
    "an old or password-protected Excel workbook": rb"\xd0\xcf\x11\xe0",
    "gzip within an archive, to be unpacked first": rb"\x1f\x8b",
    "bzip2, xz or Zstandard, to be unpacked first": rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd",
    "a tar, 7z or RAR archive, to be unpacked first": rb".{257}ustar[\0 ]|7z\xbc\xaf|Rar!\x1a",
    "a PDF": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "R data": rb"RD[XA]\d\n|X\n\0\0\0",
    "SPSS data": rb"\$FL[23]",
    "Stata data": rb"<stata_dta>",
    "MATLAB or HDF5 data": rb"MATLAB \d\.\d MAT|\x89HDF",
    "Parquet or Arrow data": rb"PAR1\x15|ARROW1\0",
    "a NumPy array or a pickle": rb"\x93NUMPY|\x80[\x02-\x05]",
    "an SQLite database": rb"SQLite format 3\0",
}
TEXT_SIGNATURES = {
    GRAPHML: r"\A\s*(?=<)(?s:.*?)<(\w+:)?graphml[\s>]",
    GEXF: r"\A\s*(?=<)(?s:.*?)<(\w+:)?gexf[\s>]",
    "a web page or other XML": r"\A\s*<(\?xml|!doctype|html|!--)",
    PAJEK: r"^[ \t]*\*(vertices[ \t]+\d|network\b|(arcs|edges)[ \t]*$)",
    GML: r'(^|")[ \t]*graph\s*\[',
    PREFLIB: r"^# *(NUMBER ALTERNATIVES|ALTERNATIVE NAME)",
    MATRIX_MARKET: r"\A\s*%+ *MatrixMarket",
    UCINET: r"\A\s*dl[\s,]+(n[rmc]?[\s=]+\d|format\b)",
    ADJACENCY_LIST: r"\A#.*\n# GMT ",  # as networkx begins one
    "JSON": r'\A\s*(\{\s*"|\[\s*[\[{])',
    "Graphviz DOT": r"^[ \t]*(strict +)?(di)?graph\b[^\n,;{]{0,200}\s?\{",
    "GDF": r"\Anodedef>",
    "NetDraw VNA": r"^\*(node|tie) data",
    "Tulip": r"\A\(tlp ",
    "LEDA": r"^LEDA\.GRAPH",
    "DIMACS": r"^p +(edge|sp|col|max|min) +\d+ +\d+",
    "rich text": r"\A\{\\rtf",
    "a Git LFS pointer, and not the file itself": r"\Aversion https://git-lfs",
}
# Nothing in these tells them from formats that we read.
FOREIGN_EXTENSIONS = {
    ".sif": "Cytoscape's SIF",
    ".tgf": "Trivial Graph Format",
    ".lgl": "LGL",
    ".graph": "METIS",
    ".g6": "graph6",
    ".s6": "sparse6",
    ".##h": "UCINET's binary format",
    ".##d": "UCINET's binary format",
    ".gephi": "a Gephi project",
    ".cys": "a Cytoscape session",
    ".npz": "NumPy arrays",
    ".numbers": "an Apple Numbers file",
    ".docx": "a Word document",
    ".xlsb": "a binary Excel workbook",
}
START = 65_536


def binary_format(data: bytes) -> str | None:
    found = (name for name, sign in BINARY_SIGNATURES.items() if re.match(sign, data, re.S))
    return next(found, None)


def text_format(text: str, extension: str) -> str:
    for name, sign in TEXT_SIGNATURES.items():
        if re.search(sign, text[:START], re.I | re.M):
            return name
    named = _named_by(extension)
    return named if named in (ADJACENCY_LIST, PREFLIB) else TABLE


def check_format(found: str, extension: str, wanted: tuple[str, ...]) -> None:
    """The format must be one of those wanted, and agree with the extension."""
    if found not in wanted:
        choices = ", ".join(EXTENSIONS[name][0] for name in wanted)
        raise FileError(f"the content looks like {found}; give a file in one of: {choices}")
    if (named := _named_by(extension)) not in (None, found):
        raise FileError(
            f"the extension says {named}, but the content looks like {found}; rename it to end "
            f"in {EXTENSIONS[found][0]}, or save it again as {named}"
        )


def _named_by(extension: str) -> str | None:
    return next((name for name, usual in EXTENSIONS.items() if extension in usual), None)
