import openpyxl
import pytest


@pytest.fixture
def save(tmp_path):
    """Save text or bytes exactly as given, and return the path."""

    def write(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def save_workbook(tmp_path):
    """Save a workbook with a sheet for each keyword, and return the path."""

    def write(**sheets):
        workbook = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(row)
        workbook.save(tmp_path / "data.xlsx")
        return tmp_path / "data.xlsx"

    return write


@pytest.fixture
def summary():
    """A network file as its labels in order and its links, such as 'a+b', 'a-b' or 'a b'."""
    from networks import read_network

    def read(path, **keywords):
        graph = read_network(path, **keywords)
        marks = {1: "+", -1: "-", None: " "}
        return list(graph), {marks[s].join(sorted(ends)) for *ends, s in graph.edges(data="sign")}

    return read
