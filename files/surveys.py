"""Surveys: a row per person with whom they name, or every pair with whether it is linked."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.headers import SAMPLE, could_be_labels
from files.numbers import MISSING, to_numbers
from files.rows import TEXT, Rows, Table, matches, plain
from files.source import counted, listed, quoted
from files.weights import MOST_SEARCHED, NO, OPPONENT, SIGN_WORD, YES

NOMINATION = f"{SIGN_WORD}|alter|target|nom|nominee|nomination|choice|pick|peer|partner|contact"
ORDINAL = r"\d+(st|nd|rd|th)?|first|second|third|fourth|fifth|best|close(st)?|(id|name)$"
NO_ANSWER = r"na|n/a|#n/a|nan|null|none|nobody|no one|[-.?]"
NO_ANSWER_CODE = r"0|-\d+|9{2,}"


class Answers(NamedTuple):
    """Whom each row names. A row that names nobody is here too, with a null."""

    rows: np.ndarray
    named: pa.Array
    signs: np.ndarray | None  # from headings such as friend1 and enemy1
    notes: tuple[str, ...]


def find_nominations(table: Table) -> tuple[int, tuple[int, ...]] | None:
    """The column of people, and those of their nominations, such as friend1 and friend2."""
    header, sample = table.header[:MOST_SEARCHED], table.body[:SAMPLE]
    topics = [_topic(heading) for heading in header]
    targets = tuple(
        index
        for index, topic in enumerate(topics)
        if re.fullmatch(NOMINATION, topic)
        and (
            topics.count(topic) > 1
            or not matches(sample.column(index), f"[01]|{SIGN_WORD}|{YES}|{NO}|").all()
        )
    )
    others = [index for index in range(len(header)) if index not in targets]
    if len(targets) < 2 or not others or could_be_labels(table, targets):
        return None
    # The people are in the column that has the most of those who are named.
    named = {cell for index in targets for cell in sample.column(index).to_pylist() if cell}
    known = [len(named.intersection(sample.column(index).to_pylist())) for index in others]
    people = [index for index, count in zip(others, known, strict=True) if count == max(known)]
    groups = {topics[t]: [each for each in targets if topics[each] == topics[t]] for t in targets}
    signed = all(re.fullmatch(SIGN_WORD, topic) for topic in groups) and _signs(table, targets)
    if len(groups) == len(targets) and not signed:
        return None
    if len(people) > 1 or not (signed or len(groups) == 1):
        choices = {(who, table.name(*group)): "" for who in people for group in groups.values()}
        raise table.ask("this survey could be read in several ways", choices)
    return people[0], targets


def find_tie_column(table: Table, ends: tuple[int, int]) -> int | None:
    """Where every pair is listed, the column of 0 and 1 that says which of them are linked."""
    body = table.body
    binary, graded = [], []
    for index, heading in enumerate(table.header[:MOST_SEARCHED]):
        if heading and index not in ends:
            encoded = body.column(index).dictionary_encode()
            distinct, numbers = encoded.dictionary, to_numbers(encoded.dictionary)
            zero, one = (
                (numbers == 0) | matches(distinct, NO),
                (numbers == 1) | matches(distinct, YES),
            )
            if one.any() and not one.all() and (one | zero | matches(distinct, MISSING)).all():
                binary.append(index)
            elif zero[encoded.indices].sum() > 1:
                graded.append(index)
    if not binary and not graded:
        return None
    listed_, possible, within_groups = _count_pairs(body, ends)
    if listed_ == possible and len(binary) == 1:
        return binary[0]
    is_named = any(re.search("tie|link|edge|friend|know", plain(table.header[i])) for i in binary)
    if is_named or listed_ >= max(3, 0.8 * within_groups):
        choices = {(*ends, index): "if it does" for index in binary + graded}
        names = [table.header[index] for index in binary + graded]
        doubt = f"{listed(names)} may say which pairs are linked"
        raise table.ask(doubt, choices | {ends: "if every row is a link"})
    return None


def read_answers(table: Table, source: int, targets: tuple[int, ...]) -> Answers:
    body = table.body
    if len(targets) == 1:
        rows, columns, named = np.arange(len(body)), np.array(targets), body.column(targets[0])
    else:
        rows, columns, cells = body.flattened()
        wanted = np.isin(columns, (source, *targets))
        rows, columns = rows[wanted], columns[wanted]
        named = pc.if_else(columns == source, "", cells.filter(wanted))
    # pandas writes 7 as 7.0 in a column that has a blank.
    if pc.any(pc.equal(named, "")).as_py() and not matches(body.column(source), r"\d+\.0").any():
        named = pc.replace_substring_regex(named, r"^(\d+)\.0$", r"\1")
    signs = _signs(table, targets)
    return Answers(rows, named, None if signs is None else np.array(signs)[columns], ())


def split_names(answers: Answers, table: Table, ends: tuple[int, int], settled: bool) -> Answers:
    """Part the names in a cell, if a mark that nobody has in their own name joins known people."""
    rows, named, signs, _ = answers
    marked = named.filter(pc.match_substring_regex(named, "[;|,\n ]")).unique()
    people = table.body.column(ends[0]) if len(marked) else marked
    for mark in ";|,\n ":
        lists = marked.filter(pc.match_substring(marked, mark))
        if not len(lists) or pc.any(pc.match_substring(people, mark)).as_py():
            continue
        pieces = pc.utf8_trim_whitespace(pc.split_pattern(lists, mark).flatten())
        known = pc.mean(pc.is_in(pieces, pa.concat_arrays([people, named]))).as_py()
        if known > 0.5 or (known and mark in ";|"):
            split = pc.split_pattern(named, mark)
            owners = pc.list_parent_indices(split).to_numpy()
            note = f"took cells such as {quoted(lists[0].as_py())} as lists of names"
            named = pc.utf8_trim_whitespace(split.flatten())
            return Answers(rows[owners], named, None if signs is None else signs[owners], (note,))
        if not settled and (mark == ";" or (known and mark == ",")):
            doubt = f"{quoted(lists[0].as_py())} may be several names, which need a row each"
            raise table.ask(doubt, {ends: "if it is one"})
    return answers


def without_non_answers(answers: Answers, people: pa.Array, coded: bool) -> Answers:
    """Blank out NA and the like, unless it has a row of its own or is a code among codes."""
    rows, named, signs, notes = answers
    absent = matches(named, f"{NO_ANSWER}|{NO_ANSWER_CODE}" if coded else NO_ANSWER)
    if absent.any():
        absent &= ~pc.is_in(named, people).to_numpy(zero_copy_only=False)
        if pc.mean(pc.match_substring_regex(people, "^[A-Z]{2}$")).as_py() > 0.5:
            absent &= ~matches(named, "na")  # Namibia, or North America
        absent &= ~pc.is_in(named, pa.array(["Na", "Nan"], TEXT)).to_numpy(zero_copy_only=False)
    if not absent.any():
        return answers
    note = (
        f"took {listed(named.filter(absent).unique().to_pylist())} as no answer "
        f"({counted(int(absent.sum()), 'time')}; link it to itself if it is a node)"
    )
    return Answers(rows, pc.if_else(absent, "", named), signs, (*notes, note))


def _topic(heading: str) -> str:
    """What 'Friend 1', 'friend_2_id' and 'Best friend' have in common."""
    return re.sub(ORDINAL, "", plain(heading))


def _signs(table: Table, targets: tuple[int, ...]) -> list[float] | None:
    """A sign for each column, if some of several columns of nominations are of opponents."""
    signs = [-1.0 if re.fullmatch(OPPONENT, _topic(heading)) else 1.0 for heading in table.header]
    return signs if signs and len(targets) > 1 and any(signs[t] < 0 for t in targets) else None


def _count_pairs(body: Rows, ends: tuple[int, int]) -> tuple[int, int, int]:
    """How many pairs are listed, how many there are, and how many within connected groups."""
    from scipy.sparse import coo_array, csgraph

    encoded = pa.concat_arrays([body.column(end) for end in ends]).dictionary_encode()
    size, pairs = len(encoded.dictionary), np.sort(encoded.indices.to_numpy().reshape(2, -1), 0)
    pairs = pairs[:, pairs[0] != pairs[1]]
    matrix = coo_array((np.ones(pairs.shape[1]), tuple(pairs)), (size, size)).tocsr()
    groups = np.bincount(csgraph.connected_components(matrix, directed=False)[1])
    return matrix.nnz, size * (size - 1) // 2, int((groups * (groups - 1) // 2).sum())
