"""Which conditions are settled before an item's targets are chosen."""

from grammar.abilities.amounts import Measure
from grammar.abilities.conditions import Compare, Fact
from grammar.abilities.effects import Choose, If
from grammar.abilities.node import walk
from grammar.abilities.references import Role, Slot, Those
from grammar.abilities.terms import Stat

LEVEL = Measure(Stat.XP, Role.YOU)


def known_up_front(step: If) -> bool:
    """Whether only the branch that applies asks for targets.

    So it is behind Legion and Level, and where the condition says whether there is anything
    to choose: "if it's equipped, ... one of its Equipment".
    """
    test = step.condition
    if test is Fact.LEGION or (isinstance(test, Compare) and test.left == LEVEL):
        return True
    tested = list(walk(test))
    pools = (part.among for part in walk(step.then) if isinstance(part, Choose))
    sources = (part for pool in pools if isinstance(pool, Those) for part in walk(pool.among))
    return any(isinstance(part, Slot) and part in tested for part in sources)
