"""Sentences about the chain: playing, triggering, passing and resolving."""

from grammar.abilities.effects import Modes, Timing
from grammar.abilities.facts import CardType
from grammar.abilities.node import walk
from grammar.abilities.terms import Word, Zone
from grammar.wording import listed
from rules_engine.citations import Rule
from rules_engine.state.events import Event, Note
from rules_engine.state.objects import Item, ItemKind
from rulings.explaining.moments import Moment
from rulings.explaining.names import is_ability, name_of, names_of, place_of
from rulings.explaining.said import Said

_FROM = {
    Zone.FACEDOWN: " from hidden",
    Zone.TRASH: " from the trash",
    Zone.CHAMPION: " from the Champion Zone",
    Zone.BANISHMENT: " from banishment",
    Zone.DECK: " from the deck",
}
_CHAIN_IS_EMPTY = (Rule.PRIORITY_IN_MAIN_PHASE, Rule.PRIORITY_WITH_FOCUS)
_PAID_RULES = {Word.ACCELERATE.value: Rule.ACCELERATE, Word.REPEAT.value: Rule.REPEAT}
_WHY_IT_ENTERS = {
    Rule.ACCELERATE: ", because Accelerate was paid",
    Rule.ENTERS_REPLACED: ", because card text says so",
}


def trigger(m: Moment) -> Said:
    waits = m.agree("is set off, and waits", "are set off, and wait")
    return Said(f"{m.what} {waits} to go on the chain", (m.event.rule,))


def finalize(m: Moment) -> Said:
    event, obj = m.event, m.game[m.ids[0]]
    item, rules = obj.play, [event.rule]
    beneath = _beneath(m)
    if item.kind is ItemKind.TRIGGERED:
        rules = [_triggering(m).rule]
        text = f"{m.what} goes on the chain"
        if rules == [Rule.CARD_TEXT_WINS]:
            text += " again, because a card in play makes it trigger an extra time"
        elif beneath is not None:
            text += f", on top of {m.name(beneath)}"
    elif item.kind is ItemKind.ACTIVATED:
        text = f"{m.who} uses {m.what}"
    else:
        source = _FROM.get(event.from_zone, "") if event.from_zone else ""
        name = f"the {m.in_full} token" if obj.token and not obj.label else m.in_full
        text = f"{m.who} plays {name}{source}"
        if event.where is not None and CardType.SPELL not in obj.card.facts.types:
            text += f" to {place_of(m.game, event.where, event.who)}"
        if item.terms.instructed:
            rules = [Rule.TOKEN_PLAYED if obj.token else Rule.INSTRUCTED_PLAY]
        elif event.from_zone is Zone.FACEDOWN:
            rules.append(Rule.HIDDEN)
        elif item.terms.label == Word.FLOW:
            text, rules = f"{text} with Flow", [*rules, Rule.FLOW]
    if beneath is not None and item.kind is not ItemKind.TRIGGERED and not item.terms.instructed:
        text += f" in response to {m.name(beneath)}"
    choices = _modes(item)
    rules += [Rule.MODES] * bool(choices)
    answered = event.by == (beneath,) and item.kind is not ItemKind.TRIGGERED
    choices += ["it"] if answered and not item.terms.instructed else names_of(m.game, event.by)
    text += f", choosing {listed(choices)}" if choices else ""
    costs = [label if label in _PAID_RULES else f"the {label}" for label in item.paid]
    rules += [_PAID_RULES.get(label, Rule.OPTIONAL_COST) for label in item.paid]
    if event.detail:
        costs.append(f"{event.detail} more Power for Deflect")
        rules.append(Rule.DEFLECT)
    text += f"{', and' if choices else ','} paying {listed(costs)}" if costs else ""
    return Said(text, tuple(rules), opens=True)


def not_finalized(m: Moment) -> Said:
    event = m.event
    why = listed([reason.text for reason in event.detail])
    if m.game[m.ids[0]].play.kind is ItemKind.CARD:
        text = f"{m.what} cannot be played, and goes back" + (f": {why}" if why else "")
        return Said(text, (event.rule, *(reason.rule for reason in event.detail)), opens=True)
    end = f"it leaves the chain at once: {why}" if why else f"{m.who} declines it"
    return Said(f"{m.what} is set off, but {end}", (_triggering(m).rule, event.rule), opens=True)


def passing(m: Moment) -> Said:
    """Passes of priority or of focus."""
    what = "priority" if m.event.verb is Note.PASS_PRIORITY else "focus"
    if m.precedes(Note.RESOLVE, Note.END_SHOWDOWN):
        passed = " focus" * (what == "focus")
        everyone = "both players" if m.game.mode.players == 2 else "all players"
        text = f"{m.who} passes{passed} too" if len(m.events) == 1 else f"{everyone} pass{passed}"
        return Said(text, (), opens=True)
    passers = listed([m.name(event.who) for event in m.events])
    text = f"{passers} {'passes' if len(m.events) == 1 else 'pass'} {what}"
    for given in m.game.log[m.end + 1 : m.end + 2]:
        if given.verb in (Note.PRIORITY, Note.FOCUS):
            return Said(f"{text} to {m.name(given.who)}", (given.rule,), opens=True)
    return Said(text, (m.event.rule,), opens=True)


def resolve(m: Moment) -> Said:
    rules = (m.event.rule,)
    if m.event.rule is Rule.ADD_RESOLVES_AT_ONCE:
        return Said(f"{subject(m)} resolves at once, because it adds resources", rules)
    return Said(f"{subject(m)} resolves", rules, opens=not m.follows(Note.PASS_PRIORITY))


def subject(m: Moment) -> str:
    """An ability that has only just been named need not be named in full again."""
    before = m.before
    while before is not None and before.event.verb is Note.PASS_PRIORITY:
        before = before.before
    obj = m.game[m.ids[0]]
    if before is None or before.ids != m.ids or not is_ability(obj):
        return name_of(m.game, obj.id, short=True)
    word = obj.play.ability.word if obj.play.ability else None
    if word is Word.DEATHKNELL:
        return f"the {word}"
    return "the trigger" if obj.play.kind is ItemKind.TRIGGERED else "the ability"


def enter(m: Moment) -> Said:
    event = m.event
    state = ("ready" if event.detail else "exhausted") + _WHY_IT_ENTERS.get(event.rule, "")
    played = m.follows(Note.FINALIZE, Note.PAY)
    if played and played.what == event.what and played.where in (None, event.where):
        return Said(f"it enters {state}", (event.rule,))
    place = place_of(m.game, event.where, event.who)
    return Said(f"{m.what} enters {place} {state}", (event.rule,))


def _triggering(m: Moment) -> Event:
    return next(e for e in m.game.log if e.verb is Note.TRIGGER and e.what == m.event.what)


def _beneath(m: Moment) -> int | None:
    """The newest item that was waiting on the chain when this one was added."""
    over: set[int] = set()
    for index in reversed(range(m.start)):
        event = m.game.log[index]
        if event.verb is Note.TURN or event.rule in _CHAIN_IS_EMPTY:
            break
        if event.verb in (Note.RESOLVE, Note.ENTER) or event.from_zone is Zone.CHAIN:
            over.update(event.what)
        elif event.verb is Note.FINALIZE and event.what[0] not in over:
            return event.what[0]
    return None


def _modes(item: Item) -> list[str]:
    if not any(run.modes for run in item.runs):
        return []
    early = [m for m in walk(item.effect) if isinstance(m, Modes) and m.timing is Timing.TARGET]
    chosen = [(m, index) for run in item.runs for m in early for index in run.modes.get(id(m), ())]
    return [f'"{m.labels[index]}"' if m.labels else f"mode {index + 1}" for m, index in chosen]
