"""The reason for an answer, with what would have made it different."""

from answers.replays.playing.games import Run
from answers.replays.playing.worlds import Key
from answers.replays.story import Deed, Link, Thing

_OF_A_CARD = {
    "might": "has {} Might",
    "buffed": "is buffed",
    "stunned": "is stunned",
    "empowered": "is empowered",
    "exhausted": "is exhausted",
    "1 damage": "is damaged",
    "company": "has another unit with it",
    "paid": "has its additional cost paid",
    "token": "is a {}",
    "amount": "has {} for its number",
    "dear": "costs much more",
}


def reason(run: Run, contrary: Run | None, exceptions: list[Run]) -> str:
    says = run.seen.says
    if contrary:
        difference = _difference(run, contrary)
        return f"It depends. As assumed here: {says} But if {difference}: {contrary.seen.says}"
    if not exceptions:
        return says
    # One example for each thing that alone turns the outcome.
    examples: dict[Key, Run] = {}
    for other in exceptions:
        if len(changed := _changed(run, other)) == 1:
            examples.setdefault(changed[0], other)
    nearest = min(exceptions, key=lambda other: len(_changed(run, other)))
    differences = (_difference(run, other) for other in examples.values() or [nearest])
    return f"{says} It would be otherwise if {', or if '.join(dict.fromkeys(differences))}."


def _changed(run: Run, other: Run) -> list[Key]:
    return [
        key
        for key, value in other.world.items()
        if value != run.world.get(key) and key[0] != "pool"
    ]


def _difference(run: Run, other: Run) -> str:
    words = (_in_words(key, run, other) for key in _changed(run, other))
    return " and ".join(dict.fromkeys(words)) or "other choices are made"


def _in_words(key: Key, run: Run, other: Run) -> str:
    (what, subject), value, board = key, other.world[key], other.board
    seating = board.seating
    if what == "link":
        return "it is done in response" if value is Link.RESPONSE else "it is done afterwards"
    if what in ("swap", "combat"):
        fought = what == "swap" or seating.attacker is not None
        return f"{'AB'[seating.turn]} is attacking" if fought else "there is no combat"
    if what == "turn":
        return f"it is {'AB'[seating.turn]}'s turn"
    if what == "holder":
        return f"{('A', 'B', 'nobody')[seating.holder]} controls Left"
    if what == "ability":
        return "another of its abilities is used"
    if isinstance(subject, Deed) and subject.thing:
        return f"{board.names[subject.thing]} is played to {seating.destination(subject) or 'base'}"
    if isinstance(subject, Thing) and subject in board.names:
        name = run.board.names[subject]
        if what == "side":
            return f"{name} is {'AB'[seating.sides[subject]]}'s"
        if what == "place":
            zone = board.zones[subject]
            return f"{name} is {zone if ' ' in zone else f'in {zone}'}"
        if what in _OF_A_CARD and value is not False:
            return f"{name} {_OF_A_CARD[what].format(value)}"
    added = [line for line in board.assumptions[1:] if line not in run.board.assumptions]
    return added[0].rstrip(".") if added else "the board is otherwise"
