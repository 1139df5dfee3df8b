"""The generated parts of a page, each between `<!-- kind: subject -->` and `<!-- end -->`."""

import re
from collections.abc import Callable


def fill_slots(page: str, kind: str, content: Callable[[str], str]) -> str:
    """The page with `content(subject)` in every slot of one kind."""
    slots = re.compile(rf"(<!-- {kind}: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return slots.sub(lambda slot: slot[1] + content(slot[2]) + slot[3], page)
