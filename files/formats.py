"""Tell a file's format from how it begins, and hold that against its extension."""

from __future__ import annotations

import re
from pathlib import Path

from files.source import FileError

TABLE = "a text table"
WORKBOOK = "an xlsx workbook"
GRAPHML = "GraphML"
GEXF = "GEXF"
GML = "GML"
PAJEK = "Pajek"
PREFLIB = "PrefLib ballots"

EXTENSIONS = {
    TABLE: (".csv", ".tsv", ".edges", ".edgelist"),
    WORKBOOK: (".xlsx", ".xlsm"),
    GRAPHML: (".graphml",),
    GEXF: (".gexf",),
    GML: (".gml",),
    PAJEK: (".net", ".paj"),
    PREFLIB: (".soc", ".soi", ".toc", ".toi"),
}

# The first pattern found near the start decides. Formats we do not read are here too, because
# their lines would otherwise pass for an edge list.
SIGNATURES = {
    WORKBOOK: rb"\APK\x03\x04",
    "an old or password-protected Excel workbook": rb"\A\xd0\xcf\x11\xe0",
    "a compressed file, to be unpacked first": rb"\A(\x1f\x8b|BZh\d1AY|\xfd7zXZ)",
    "a PDF": rb"\A%PDF-",
    GRAPHML: rb"\A\s*(?=<)(?s:.*?)<(\w+:)?graphml[\s>]",
    GEXF: rb"\A\s*(?=<)(?s:.*?)<(\w+:)?gexf[\s>]",
    "a web page or other XML": rb"\A\s*<(\?xml|!doctype|html|!--)",
    PAJEK: rb"^[ \t]*\*(vertices[ \t]+\d|network\b|(arcs|edges)[ \t]*\r?$)",
    GML: rb"(^|[\"\r])[ \t]*graph\s*\[",
    PREFLIB: rb"^# *(NUMBER ALTERNATIVES|ALTERNATIVE NAME)",
    "Matrix Market": rb"\A%%MatrixMarket",
    "JSON": rb"\A\s*(\{\s*\"|\[\s*[\[{])",
    "Graphviz DOT": rb"^[ \t]*(strict +)?(di)?graph\b[^\n,;{]{0,200}\s?\{",
    "UCINET DL": rb"\Adl\b[\s,]*n[rm]? *=",
    "GDF": rb"\Anodedef>",
}


def find_format(file: Path, wanted: tuple[str, ...]) -> str:
    """The file's format, which must be one of those wanted and agree with its extension."""
    with file.open("rb") as stream:
        start = stream.read(65_536).removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"\n")
    found = next(
        (name for name, sign in SIGNATURES.items() if re.search(sign, start, re.I | re.M)), None
    )
    extension = file.suffix.lower()
    named = next((name for name, usual in EXTENSIONS.items() if extension in usual), None)
    if found is None and (not start.strip() or b"\0" in start):
        return wanted[0]  # whose reader will say that it is empty, or not UTF-8
    if found == WORKBOOK and extension in (".zip", ".ods", ".docx", ".numbers"):
        found = f"a {extension} archive"
    found = found or TABLE
    if named and named != found and found in wanted:
        raise FileError(
            f"the extension says {named}, but the content looks like {found}; rename it to end "
            f"in {EXTENSIONS[found][0]}, or save it again as {named}"
        )
    if found not in wanted:
        choices = ", ".join(EXTENSIONS[name][0] for name in wanted)
        raise FileError(f"the content looks like {found}; give a file in one of: {choices}")
    return found
