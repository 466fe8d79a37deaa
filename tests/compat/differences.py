"""How a later answer may differ from a release's: by what it adds, and in its prose."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from service import Answer, Json, Request

TOLERANCE = 1e-12
PROSE = {"caveat", "description", "detail", "explanation", "read_as", "reason", "text", "title"}
# Lists that grow with each new rule set, side bet or rule, and the field that names an entry.
GROWING = {"rulesets": "name", "side_bets": "name", "effects": "rules", "unexercised": "rule"}


@dataclass(frozen=True)
class Difference:
    kind: Literal["added", "prose", "corrected", "changed"]
    pointer: str
    old: Json
    new: Json


def between_answers(request: Request, old: Answer, new: Answer) -> Iterator[Difference]:
    if (old.status, old.content_type) != (new.status, new.content_type):
        yield Difference("changed", "status", [old.status, old.body], [new.status, new.body])
    elif isinstance(old.body, str):
        if content(old.body) == content(new.body):
            return
        lines = zip(*([*content(own.body).splitlines(), None] for own in (old, new)), strict=False)
        before, after = next(((a, b) for a, b in lines if a != b), (old.body, new.body))
        # A chart is data. An audit's report for people is prose, and its JSON is compared instead.
        yield Difference("prose" if request.path == "/v1/audit" else "changed", "text", before, after)
    else:
        yield from between(old.body, new.body, "")


def content(text: str) -> str:
    """Of a page, only its body. The rest is its title, style and policy."""
    return text.rpartition("</head>")[2].partition("</body>")[0]


def between(old: Json, new: Json, pointer: str) -> Iterator[Difference]:
    field = pointer.rpartition("/")[2]
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            if name not in old:
                yield Difference("added", f"{pointer}/{name}", None, new[name])
            elif name not in new:
                yield Difference("changed", f"{pointer}/{name}", old[name], "(missing)")
            else:
                yield from between(old[name], new[name], f"{pointer}/{name}")
    elif isinstance(old, list) and isinstance(new, list):
        key = GROWING.get(field)
        if key and all(key in entry for entry in old + new):
            yield from between(by_name(old, key), by_name(new, key), pointer)
        elif len(old) != len(new):
            yield Difference("changed", pointer, old, new)
        else:
            for place, (before, after) in enumerate(zip(old, new, strict=True)):
                yield from between(before, after, f"{pointer}/{place}")
    elif type(old) is not type(new):
        yield Difference("changed", pointer, old, new)
    elif isinstance(old, float):
        if abs(old - new) > TOLERANCE * max(1.0, abs(old)):
            yield Difference("changed", pointer, old, new)
    elif old != new:
        yield Difference("prose" if isinstance(old, str) and field in PROSE else "changed", pointer, old, new)


def by_name(entries: list[Json], key: str) -> dict[str, Json]:
    return {f"[{json.dumps(entry[key], sort_keys=True)}]": entry for entry in entries}
