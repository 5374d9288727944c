"""Event patterns: what a trigger, a replacement, a prohibition or a tally looks for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grammar.abilities.node import Node, node
from grammar.abilities.terms import Verb, Zone

if TYPE_CHECKING:
    from grammar.abilities.conditions import Condition
    from grammar.abilities.filters import Filter


@node
class On(Node):
    """Events with this verb whose fields pass the filters given. `Verb` lists the fields.

    The event's own roles, such as `Role.EVENT_PLAYER`, may be used inside the filters.
    A PLAY pattern sees activated abilities and tokens too, so "a card" needs `State.CARD`.
    """

    verb: Verb
    what: Filter | None = None
    who: Filter | None = None
    where: Filter | None = None
    origin: Filter | None = None
    by: Filter | None = None  # passed by the item or by its source; none for a rule's doing
    from_zones: tuple[Zone, ...] = ()
    to_zone: Zone | None = None
    causes: tuple[Verb, ...] = ()
    when: Condition | None = None  # true at that moment: "during your Beginning Phase"
    threshold: int | None = None
    # For triggers only.
    nth: int | None = None  # "the first time each turn"; counted per player if `who` is given
    one_or_more: bool = False  # once for simultaneous events
    at_least: int = 1  # with `one_or_more`: how many objects they must be about
