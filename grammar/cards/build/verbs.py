"""The game's verbs, keywords and stats in their printed forms, and what each applies to."""

from grammar.abilities.amounts import Fold
from grammar.abilities.terms import Stat, Verb, Word
from grammar.cards.build.phrase import Kind
from grammar.cards.build.tables import said
from grammar.cards.syntax import Parse

_IRREGULAR = {
    "readied": Verb.READY,
    "stunned": Verb.STUN,
    "unattach": Verb.DETACH,
    "look at": Verb.LOOK,
    "held": Verb.HOLD,
    "returned": Verb.PUT,
    "dealt damage": Verb.DAMAGE,
    **dict.fromkeys(("use", "used"), Verb.PLAY),
    **dict.fromkeys(("chose", "chosen"), Verb.CHOOSE),
    **dict.fromkeys(("drew", "drawn"), Verb.DRAW),
    **dict.fromkeys(("die", "died"), Verb.KILL),
}
_VERBS = {
    **{f"{verb.value}{end}": verb for verb in Verb for end in ("", "d", "ed", "ing")},
    **_IRREGULAR,
}
_STATS = {
    "might": Stat.MIGHT,
    "energy cost": Stat.ENERGY_COST,
    "power cost": Stat.POWER_COST,
    "assault": Stat.ASSAULT,
    "shield": Stat.SHIELD,
    "point": Stat.POINTS,
    "score": Stat.POINTS,
    "xp": Stat.XP,
}
_HAS_STAT = {
    Stat.ENERGY_COST: Kind.CARD,
    Stat.POWER_COST: Kind.CARD,
    Stat.POINTS: Kind.PLAYER,
    Stat.XP: Kind.PLAYER,
}
_PHASES = {
    "beginning phase": Verb.BEGINNING_PHASE,
    "channel phase": Verb.CHANNEL_PHASE,
    "draw phase": Verb.DRAW_PHASE,
    "main phase": Verb.MAIN_PHASE,
}

# The verbs that act on the board, with the things that they make sense for.
ON_THE_BOARD = {
    Verb.KILL: Kind.PERMANENT,
    Verb.READY: Kind.IN_PLAY,
    Verb.EXHAUST: Kind.IN_PLAY,
    Verb.STUN: Kind.UNIT,
    Verb.BUFF: Kind.UNIT,
    Verb.SPEND_BUFF: Kind.UNIT,
    Verb.HEAL: Kind.UNIT,
    Verb.RECALL: Kind.PERMANENT,
    Verb.EMPOWER: Kind.IN_PLAY,
    Verb.DISEMPOWER: Kind.IN_PLAY,
    Verb.DETACH: Kind.GEAR,
}
_ELSEWHERE = (Verb.BANISH, Verb.RECYCLE, Verb.DISCARD, Verb.DRAW, Verb.REVEAL, Verb.LOOK)
ACTS = frozenset({*ON_THE_BOARD, *_ELSEWHERE})


def verb(tree: Parse) -> Verb:
    return _VERBS[said(tree)]


def scoring(tree: Parse) -> tuple[Verb, ...]:
    """The verbs in "holding", "conquering or holding" and the like."""
    return tuple(_VERBS[word] for word in said(tree).split(" or "))


def phase(tree: Parse) -> Verb | None:
    """None for a whole turn."""
    return _PHASES.get(said(tree))


def word(tree: Parse) -> Word:
    return Word(said(tree).title())


def stat(tree: Parse) -> Stat:
    """Of a stat, a counter, or a resource that something costs."""
    words = said(tree)
    return _STATS[f"{words} cost" if tree.data == "resource_name" else words]


def gaining(counter: Parse) -> Verb:
    return Verb.GAIN_XP if said(counter) == "xp" else Verb.GAIN_POINTS


def having(stat: Stat) -> Kind:
    return _HAS_STAT.get(stat, Kind.UNIT)


def fold(superlative: Parse) -> Fold:
    return Fold.LOWEST if said(superlative) in ("least", "lowest") else Fold.HIGHEST
