"""What compiled code uses in place of Python's and NumPy's own functions.

This is ordinary Python, translated like anyone else's. An `assert` marks where the real function
would raise or warn, and so hands the step to Python.
"""

import math
from typing import Any

import numpy as np

# Numbers


def power(base: int, exponent: int) -> int:
    assert exponent >= 0
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent //= 2
        if exponent:
            base *= base
    return result


def shift_left(number: int, places: int) -> int:
    assert places >= 0
    return number and number * 2**places


def shift_right(number: int, places: int) -> int:
    assert places >= 0
    return number // 2**places if places < 63 else -(number < 0)


INTEGER_OPERATORS = {"**": power, "<<": shift_left, ">>": shift_right}


def range_length(start: int, stop: int, step: int) -> int:
    return max(0, -((start - stop) // step))


def clamped(index: int, length: int) -> int:
    """An end of a slice."""
    return max(index + length, 0) if index < 0 else min(index, length)


def sign(number: float) -> float:
    return 1 if number > 0 else -1 if number < 0 else number * 0 + 0


def rounded(number: float, scale: float, error: float) -> float:
    """`error` is what number × scale lost, and so settles what looks like a tie."""
    scaled = number * scale
    assert abs(scaled) < 2**51
    whole = float(np.rint(scaled))
    if abs(scaled - whole) == 0.5 and error:
        whole = math.copysign(scaled + math.copysign(0.5, error), number)
    return whole / scale


def is_close(a: float, b: float, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    assert rel_tol >= 0 and abs_tol >= 0
    gap = abs(a - b)
    return a == b or (gap < math.inf and gap <= max(rel_tol * max(abs(a), abs(b)), abs_tol))


def add_with_error(total: float, error: float, number: float) -> tuple[float, float]:
    """One step of Neumaier's compensated sum, which is Python's own from 3.12 on."""
    added = total + number
    larger, smaller = (total, number) if abs(total) >= abs(number) else (number, total)
    return added, error + ((larger - added) + smaller)


# Lists


def joined(first: list[Any], second: list[Any]) -> list[Any]:
    count = len(first)
    return [first[i] if i < count else second[i - count] for i in range(count + len(second))]


def repeated(items: list[Any], times: int) -> list[Any]:
    return [items[i % len(items)] for i in range(len(items) * times)]


def reverse(items: Any) -> None:
    for place in range(len(items) // 2):
        items[place], items[-1 - place] = items[-1 - place], items[place]


def count_of(items: Any, wanted: Any) -> int:
    return sum(item == wanted for item in items)


def index_of(items: Any, wanted: Any) -> int:
    for place in range(len(items)):
        if items[place] == wanted:
            return place
    raise ValueError


def stable_order(keys: Any, descending: bool) -> list[int]:
    """The places of the keys, least first, by merging ever longer runs."""
    count = len(keys)
    assert all(key == key for key in keys)
    order, merged, run = list(range(count)), list(range(count)), 1
    while run < count:
        for start in range(0, count, 2 * run):
            middle, end = min(start + run, count), min(start + 2 * run, count)
            left, right = start, middle
            for place in range(start, end):
                take_right = left == middle
                if left < middle and right < end:
                    one, other = keys[order[left]], keys[order[right]]
                    take_right = one < other if descending else other < one
                merged[place] = order[right if take_right else left]
                left, right = left + (not take_right), right + take_right
        order, merged, run = merged, order, 2 * run
    return order


def in_order(items: Any, keys: Any, descending: bool) -> list[Any]:
    return [items[place] for place in stable_order(keys, descending)]


# Sets and Counters. A row has an item and its count, and is part of a hash table: it also has the
# first row in the bucket of its own number, and the next row in its item's bucket, or else −1.


def _bucket(code: int, size: int) -> int:
    return code % 2147483647 * 48271 % size


def tally(items: Any, codes: list[int]) -> list[tuple[Any, int, int, int]]:
    """`codes` are the items as whole numbers."""
    size = len(codes)
    firsts, nexts, counts = np.full(size, -1), np.full(size, -1), np.zeros(size, int)
    for place, code in enumerate(codes):
        found = firsts[bucket := _bucket(code, size)]
        while found >= 0 and codes[found] != code:
            found = nexts[found]
        if found < 0:
            found = place
            nexts[place], firsts[bucket] = firsts[bucket], place
        counts[found] += 1
    places = [place for place in range(size) if counts[place]]
    firsts.fill(-1)
    for row, place in enumerate(places):  # again, with a bucket for each row
        bucket = _bucket(codes[place], len(places))
        nexts[row], firsts[bucket] = firsts[bucket], row
    return [
        (items[place], int(counts[place]), int(firsts[row]), int(nexts[row]))
        for row, place in enumerate(places)
    ]


def count_in(rows: Any, wanted: Any, code: int) -> int:
    row = rows[_bucket(code, len(rows))][2] if rows else -1
    while row >= 0 and rows[row][0] != wanted:
        row = rows[row][3]
    return rows[row][1] if row >= 0 else 0


def commonest(rows: Any) -> tuple[Any, int]:
    return max(rows, key=lambda row: row[1])[:2]


def most_common(rows: Any, most: int) -> list[Any]:
    if most == 1 and rows:
        return [commonest(rows)]
    ranked = sorted(rows, key=lambda row: row[1], reverse=True)
    return [ranked[place][:2] for place in range(min(most, len(ranked)))]


def in_set_order(rows: Any) -> list[Any]:
    """Only numbers below the size of a set's smallest table are sure to come out in order."""
    assert all(0 <= row[0] < 8 for row in rows)
    return [row[0] for number in range(8) for row in rows if row[0] == number]


# Arrays of one dimension


def summed(values: Any) -> Any:
    return _pairwise(values) if is_float(values) else sum(values)


def is_float(values: Any) -> bool:
    """The translator knows the answer."""
    return values.dtype == float


def _pairwise(values: Any) -> float:
    """The sum in NumPy's order: halves of halves, down to blocks of 128."""
    if len(values) <= 128:
        return 0.0 + _block_sum(values)
    waiting, sums, start = [len(values)], [0.0], 0
    while waiting:
        count = waiting.pop()
        if not count:
            sums.append(sums.pop() + sums.pop())
        elif count <= 128:
            sums.append(_block_sum(values[start : start + count]))
            start += count
        else:
            half = count // 16 * 8
            for each in 0, count - half, half:
                waiting.append(each)
    return sums[0] + sums[1]


def _block_sum(values: Any) -> float:
    result, whole = -0.0, len(values) // 8 * 8
    if whole:
        a = b = c = d = e = f = g = h = -0.0
        for i in range(0, whole, 8):
            a, b, c, d = a + values[i], b + values[i + 1], c + values[i + 2], d + values[i + 3]
            e, f, g, h = e + values[i + 4], f + values[i + 5], g + values[i + 6], h + values[i + 7]
        result = ((a + b) + (c + d)) + ((e + f) + (g + h))
    for i in range(whole, len(values)):
        result += values[i]
    return result


def mean(values: Any) -> float:
    return summed(values) / len(values)


def weighted_mean(values: Any, weights: Any) -> float:
    return summed(values * weights) / summed(weights)


def variance(values: Any) -> float:
    return mean(np.square(values - mean(values)))


def deviation(values: Any) -> float:
    return math.sqrt(variance(values))


def product(values: Any) -> Any:
    result = 1
    for value in values:
        result *= value
    return result


def highest_place(values: Any) -> int:
    assert len(values) and all(value == value for value in values)
    return max(range(len(values)), key=lambda place: values[place])


def lowest_place(values: Any) -> int:
    assert len(values) and all(value == value for value in values)
    return min(range(len(values)), key=lambda place: values[place])


def highest(values: Any) -> Any:
    return values[highest_place(values)]


def lowest(values: Any) -> Any:
    return values[lowest_place(values)]


def extent(values: Any) -> Any:
    return highest(values) - lowest(values)


def any_of(values: Any) -> bool:
    return any(values)


def all_of(values: Any) -> bool:
    return all(values)


def count_nonzero(values: Any) -> int:
    return sum(bool(value) for value in values)


def norm(values: Any) -> float:
    return math.sqrt(dot(values, values))


def running_totals(values: Any) -> Any:
    totals = values + 0
    for place in range(1, len(totals)):
        totals[place] += totals[place - 1]
    return totals


def differences(values: Any) -> Any:
    return values[1:] - values[:-1]


def rolled(values: Any, shift: int) -> Any:
    return np.array([values[(place - shift) % len(values)] for place in range(len(values))])


def ascending(values: Any) -> Any:
    return np.array(in_order(values, values, False))


def sorting_places(values: Any, is_stable: bool) -> Any:
    order = stable_order(values, False)
    assert is_stable or all(values[order[i - 1]] < values[order[i]] for i in range(1, len(order)))
    return np.array(order)


def median(values: Any) -> float:
    ordered = ascending(values)
    return (ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2


def nonzero_places(values: Any) -> Any:
    return np.array([place for place in range(len(values)) if values[place]])


def bincount(values: Any, least: int) -> Any:
    assert least >= 0 and all(value >= 0 for value in values)
    counts = np.zeros(max(least, max(values, default=-1) + 1), int)
    for value in values:
        counts[value] += 1
    return counts


def linspace(start: float, stop: float, count: int) -> Any:
    numbers = np.arange(count) * ((stop - start) / (count - 1)) + start
    numbers[-1] = stop
    return numbers


def masked(values: Any, mask: Any) -> Any:
    assert len(values) == len(mask)
    return np.array([values[place] for place in range(len(mask)) if mask[place]])


def fill_masked(values: Any, mask: Any, value: Any) -> None:
    assert len(values) == len(mask)
    for place in range(len(mask)):
        if mask[place]:
            values[place] = value


def gathered(values: Any, places: Any) -> Any:
    return np.array([values[place] for place in places])


def same(one: Any, other: Any) -> bool:
    return one.shape == other.shape and bool(np.all(one == other))


def dot(one: Any, other: Any) -> Any:
    assert len(one) == len(other)
    return sum(one[place] * other[place] for place in range(len(one)))


# Arrays of two


def column(table: Any, place: int) -> Any:
    return np.array([row[place] for row in table])


def column_sums(table: Any) -> Any:
    sums = table[0] + 0
    for row in table[1:]:
        sums += row
    return sums


def column_means(table: Any) -> Any:
    return column_sums(table) / len(table)


def row_sums(table: Any) -> Any:
    return np.array([summed(row) for row in table])


def row_means(table: Any) -> Any:
    return row_sums(table) / table.shape[1]


def table_times_row(table: Any, row: Any) -> Any:
    return np.array([dot(each, row) for each in table])


def row_times_table(row: Any, table: Any) -> Any:
    return np.array([dot(row, column(table, place)) for place in range(table.shape[1])])


PRODUCTS = {(1, 1): dot, (2, 1): table_times_row, (1, 2): row_times_table}
OF_ANY_SHAPE = {
    "all": all_of,
    "any": any_of,
    "argmax": highest_place,
    "argmin": lowest_place,
    "cumsum": running_totals,
    "max": highest,
    "min": lowest,
    "prod": product,
    "std": deviation,
    "var": variance,
}
OF_ONE_DIMENSION = {
    np.count_nonzero: count_nonzero,
    np.diff: differences,
    np.flatnonzero: nonzero_places,
    np.linalg.norm: norm,
    np.median: median,
    np.ptp: extent,
    np.sort: ascending,
}
