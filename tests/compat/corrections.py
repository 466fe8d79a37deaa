"""The release's wrong results that have since been corrected, each as narrowly as it can be told."""

import re

from differences import Difference, between
from service import Json


def is_corrected(difference: Difference, answer: Json) -> bool:
    """`answer` is the later build's."""
    answer = answer.get("result", {}).get("structuredContent", answer) if isinstance(answer, dict) else {}
    pointer, old, new = difference.pointer, difference.old, difference.new
    # A simulation's shuffles have changed, so its edge need only agree within its error.
    if "void_rounds" in answer and not pointer.startswith("/rules"):
        return pointer != "/house_edge" or bool(abs(new - old) <= 6 * answer["standard_error"])
    # The cells of 20, soft 12 and hard 4 were typed in, and are now computed like the others.
    if re.search(r"/(hard|soft)/20/", pointer) or pointer == "text" and re.match(r"\W*(\w+,)?20\W", str(old)):
        return True
    if pointer == "/plays":
        old, new = ([play for play in plays if not play["hand"].endswith(" 20")] for plays in (old, new))
        return not any(found.kind == "changed" for found in between(old, new, pointer))
    if pointer.endswith("/house_edge_basic"):
        rules = answer["rules"]
        reaches_soft_12 = rules["max_hands"] == 1 or rules["double_split_aces"] or rules["hit_split_aces"]
        return bool(reaches_soft_12 and new < old)
    # A count's typical shoe has fractions of cards, and what follows the last fraction is arbitrary.
    if pointer.endswith("/ev") and "a typical shoe" in answer.get("explanation", ""):
        return bool(abs(new - old) < 1e-7)
    # The variance behind these is now enumerated.
    if pointer.endswith("/kelly_bet"):
        return abs(float(new) - float(old)) <= 0.05 * float(old) + 1
    if pointer.startswith("/return/interval") and answer["return"]["variance_from"] == "enumeration":
        return True
    # The return left out what was paid on illegal rounds.
    if pointer.startswith("/return/"):
        return bool(answer["illegal"])
    # A cause that the rest of the log contradicts is no longer named.
    if pointer == "/diagnosis":
        named = [(cause["rules"], cause.get("bug")) for cause in old]
        return all((cause["rules"], cause.get("bug")) in named for cause in new)
    return False
