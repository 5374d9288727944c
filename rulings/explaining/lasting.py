"""Sentences about effects that last, and about their end."""

from typing import assert_never

from grammar.abilities.abilities import Keyword, Replacement, Triggered
from grammar.abilities.changes import Grant
from grammar.abilities.effects import Lasting
from grammar.abilities.terms import Duration, Word
from grammar.wording import listed, signed
from rules_engine.citations import Rule
from rules_engine.state.changes import Arithmetic, Copied, CopiedText, Fixed, NewBase, NewTag
from rulings.explaining.moments import Moment
from rulings.explaining.phrases import does
from rulings.explaining.said import Said

_DURATIONS = {
    Duration.THIS_TURN: " this turn",
    Duration.THIS_COMBAT: " this combat",
    Duration.FOREVER: "",
    Duration.WHILE_SOURCE_STAYS: " while the source stays on the board",
    Duration.WHILE_ATTACHED: " while the gear stays attached",
    Duration.NEXT_CLEANUP: " until the next cleanup",
    Duration.UNTIL_NEXT_TURN: " until that player's next turn",
    Duration.UNTIL_NEXT_BEGINNING: " until that player's next Beginning Phase",
    Duration.UNTIL_NEXT_ENDING: " until that player's next Ending Phase",
    Duration.THROUGH_NEXT_TURN: " until the end of that player's next turn",
}


def give(m: Moment) -> Said:
    changes, duration = m.event.detail
    gifts = listed([_gift(change) for change in changes])
    phrase = f"gives {m.what} {gifts}{_DURATIONS[duration]}"
    now = listed([str(event.amount).replace("-", "−") for event in m.events])
    if any(isinstance(change, Arithmetic | NewBase) for change in changes):
        phrase += f" (now {now})"
    elif any(_gift(change).startswith((Word.ASSAULT, Word.SHIELD)) for change in changes):
        phrase += f" (Might now {now})"
    if m.event.rule is Rule.SNAPSHOT:
        phrase += ". The amount is cut to fit the card's limit, and then stays fixed"
    return does(m, phrase, f"{m.source} {phrase}", cite=True)


def delay(m: Moment) -> Said:
    effect = m.event.detail
    if not isinstance(effect, Lasting):
        phrase = f"sets up an effect on the next such card that {m.who} plays this turn"
    else:
        kinds = {Triggered: "a delayed trigger", Replacement: "a replacement effect"}
        kind = kinds.get(type(effect.ability), "an effect")
        span = _DURATIONS[effect.duration]
        phrase = f"sets up {kind}{f' that lasts{span}' if span else ''}"
    return does(m, phrase, f"{m.source} {phrase}", cite=True)


def expire(m: Moment) -> str:
    if m.event.rule is Rule.STUN_ENDS:
        return f"{m.what} {m.agree('is', 'are')} no longer stunned"
    kind = {Rule.THIS_TURN_ENDS: "this turn's", Rule.THIS_COMBAT_ENDS: "this combat's"}
    return f"{kind.get(m.event.rule, 'the temporary')} effects on {m.what} end"


def _gift(change: Fixed) -> str:
    match change:
        case Arithmetic():
            return f"{signed(change.amount)} Might"
        case NewBase():
            return f"a base Might of {change.might}"
        case NewTag():
            return f"the tag {change.tag}"
        case Copied():
            return f"the traits of {change.card.name}, as a copy"
        case CopiedText():
            return "copied text"
        case Grant(Keyword(word, value)):
            return f"{word} {value}" if isinstance(value, int) and value != 1 else word.value
        case Grant():
            return "an ability"
        case _:
            assert_never(change)
