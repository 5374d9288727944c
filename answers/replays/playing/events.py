"""Whether an event took place, how often, and whether a state holds."""

from answers.replays import texts
from answers.replays.playing.view import Seen, View
from answers.replays.story import Happening, Unsure
from grammar.abilities.effects import Fight
from grammar.abilities.facts import CardType
from grammar.abilities.terms import State, Verb, Word, Zone
from rules_engine.citations import Rule
from rules_engine.queries import filters, layers
from rules_engine.state.events import Event, Note
from rules_engine.state.objects import Frame

PHRASES: dict[Verb | Note, str] = {
    Verb.ATTACH: "is attached",
    Verb.ATTACK: "is an attacker",
    Verb.BANISH: "is banished",
    Verb.BUFF: "is buffed",
    Verb.CHOOSE: "is chosen",
    Verb.COMBAT: "begins",
    Verb.CONQUER: "conquers",
    Verb.COUNTER: "is countered",
    Verb.DEFEND: "is a defender",
    Verb.EMPOWER: "is empowered",
    Verb.EXHAUST: "is exhausted",
    Verb.HEAL: "is healed",
    Verb.HOLD: "holds",
    Verb.KILL: "dies",
    Verb.MOVE: "moves",
    Verb.PUT: "is returned to hand",
    Verb.READY: "is readied",
    Verb.RECALL: "is recalled",
    Verb.RECYCLE: "is recycled",
    Verb.SHOWDOWN: "begins",
    Verb.STUN: "is stunned",
    Verb.WIN_COMBAT: "wins the combat",
    Note.ENTER: "enters the board",
    Note.GIVE: "is changed",
    Note.FINALIZE: "is played",
    Note.MISTARGET: "mistargets",
    Note.TAKE_CONTROL: "changes control",
    Note.WIN: "wins",
}


_FREE = (Verb.DRAW_PHASE, Verb.CHANNEL_PHASE)
HINDRANCES = {Note.REPLACE, Note.MISTARGET, Note.NEGATE, Note.PREVENT, Verb.COUNTER}
HINDRANCES |= {Note.NO_SCORE, Note.NO_FINAL_POINT}
_OF_THE_RULES: set[Verb | Note] = {
    Verb.ATTACK,
    Verb.DEFEND,
    Verb.CHOOSE,
    Verb.CONQUER,
    Verb.HOLD,
    Verb.COMBAT,
}
_OF_THE_RULES |= {Verb.SHOWDOWN, Verb.WIN_COMBAT, Note.WIN}
COUNTED = {
    Verb.DRAW: "draws {}",
    Verb.CHANNEL: "channels {}",
    Verb.DISCARD: "discards {}",
    Verb.CREATE: "plays {} tokens",
    Verb.GAIN_XP: "gains {} XP",
    Verb.GAIN_POINTS: "gains {} points",
}


def of_event(view: View, h: Happening, what: Verb | Note, told: bool) -> Seen:
    # What a spell's damage kills, or what it plays, is not put down to the spell.
    indirect = what in (Verb.KILL, Note.FINALIZE, Note.ENTER, Note.TAKE_CONTROL)
    events = view.events(what, h.thing, None if indirect or h.by is h.thing else h.by)
    if h.by and h.by is h.thing:
        events = [event for event in events if event.by]
    if h.thing is None and h.side is not None:
        events = [event for event in events if event.who == h.side]
    events = [event for event in events if view.is_at(event.where, h.place)]
    if what is Verb.KILL and h.thing:
        saved = view.events(Note.REPLACE, h.thing) if not h.exact else []
        by_text = h.by and h.by.card and {Verb.KILL, Verb.DAMAGE} & texts.does(h.by)
        if by_text and not told and any(event.cause is Verb.COMBAT for event in events):
            raise Unsure("it dies in the combat, which may not be what is asked")
        if not (events or told) and view.obj(h.thing).zone is Zone.BANISHMENT:
            raise Unsure("to be banished may be meant as dying")
        return Seen(bool(events or saved), "" if told else view.fate(h.thing), rules_of(events))
    if h.by and not events and not told and h.by.kind is not CardType.SPELL:
        view.check_silence(h.by, None)
    if not (events or told or is_explained(view, h, what)):
        raise Unsure("nothing shows why it does not happen")
    if h.thing is None and h.by and not told:
        return Seen(bool(events), f"{view.name(h.by)} {'does' if events else 'does not do'} so.")
    if told:
        return Seen(bool(events), "")
    subject = view.name(h.thing) if h.thing else "AB"[h.side or 0]
    subject = f"A {what}" if what in (Verb.SHOWDOWN, Verb.COMBAT) else subject
    where = f" to {view.place_name(events[0].where)}" if events and h.place else ""
    where = where.replace(" to ", " at ") if what is Note.ENTER else where
    if h.thing and not told and what in (Verb.MOVE, Verb.PUT, Verb.RECALL, Note.ENTER):
        view.fate(h.thing)
    phrase = PHRASES[what] if events else _denied(PHRASES[what])
    return Seen(bool(events), f"{subject} {phrase}{where}.", rules_of(events))


def is_explained(view: View, h: Happening, what: Verb | Note) -> bool:
    """Whether the lack of an event says something of the rules, and not just of our board."""
    if what is Verb.HEAL:  # only a damaged unit could be
        return False
    if what in _OF_THE_RULES or any(event.verb in HINDRANCES for event in view.log):
        return True
    source = h.by
    if source is None or source.card is None:
        doers = [thing for thing in view.story.things if what in texts.does(thing)]
        return what is not Note.ENTER and not doers
    silent = source.kind is not CardType.SPELL and not view.fired(source, None)
    if what not in texts.does(source):
        return h.thing is not None and bool(view.events(None, h.thing, source))
    return (silent and bool(texts.set_off_by(source))) or texts.reaches_others(source)


def of_count(view: View, h: Happening, what: Verb) -> Seen:
    side = view.board.sides[h.by] if h.side is None and h.by else h.side or 0
    events = [event for event in view.events(what, None, h.by) if event.who == side]
    if what is Verb.GAIN_POINTS:
        events = [event for event in events if h.kind in (None, event.cause)]
    count = sum(event.amount or 1 for event in events)
    if h.guessed:  # no source was named, so what the rules give may be meant too
        everything = [e for e in view.events(what, None) if e.who == side and e.phase not in _FREE]
        total = sum(event.amount or 1 for event in everything)
        if amounts_to(total, h.amount) != amounts_to(count, h.amount):
            raise Unsure("it is not clear which of them is meant")
    if h.by and not count:
        view.check_silence(h.by, None)
    who, player = "AB"[side], view.game.players[side]
    if what in (Verb.DRAW, Verb.DISCARD):
        view.expect(f"{who} has {len(view.game.pile(Zone.HAND, side))} cards in hand")
    elif what is Verb.GAIN_POINTS:
        view.expect(f"{who} has {player.points} points")
    source = f" from {view.name(h.by)}" if h.by else ""
    words = COUNTED[what].format(count or ("nothing" if "{} " not in COUNTED[what] else "no"))
    words = words.replace(" 1 tokens", " 1 token").replace(" 1 points", " 1 point")
    return Seen(amounts_to(count, h.amount), f"{who} {words}{source}.", rules_of(events))


def of_damage(view: View, h: Happening, told: bool) -> Seen:
    events = view.events(Verb.DAMAGE, h.thing, h.by)
    by_ability = h.by and h.by.is_unit and Verb.DAMAGE in texts.does(h.by)
    if h.kind is Verb.COMBAT or by_ability:
        events = [e for e in events if (e.cause is Verb.COMBAT) is (h.kind is Verb.COMBAT)]
    total = sum(event.amount for event in events)
    if told:
        return Seen(total == h.amount if h.amount else total > 0, "")
    if h.by and not total:
        view.check_silence(h.by, None)
    if (
        h.by
        and h.by.is_unit
        and not by_ability
        and not view.story.has(Fight)
        and not view.began_a_showdown()
    ):
        raise Unsure("it tells of no combat")
    if h.by and not (total or h.by.is_unit or is_explained(view, h, Verb.DAMAGE)):
        raise Unsure("nothing shows why no damage is dealt")
    amount = f"{total or 'no'} damage"
    source = f" from {view.name(h.by)}" if h.by else ""
    says = f"{view.name(h.thing)} takes {amount}{source}." if h.thing else ""
    return Seen(
        amounts_to(total, h.amount),
        says or f"{view.name(h.by)} deals {amount}.",
        rules_of(events),
    )


def of_state(view: View, h: Happening, what: State | Word) -> Seen:
    assert h.thing is not None
    obj, name = view.on_board(h.thing), view.name(h.thing)
    if isinstance(what, Word):
        has = layers.has_keyword(view.game, obj, what)
        view.expect(f"{'not ' * (not has)}{name} has {what}")
        return Seen(has, f"{name} {'has' if has else 'does not have'} {what}.")
    so = filters.in_state(view.game, Frame(obj.controller, obj.id), obj, what)
    if what not in (State.DAMAGED, State.EQUIPPED) and not h.thing.maker:
        view.expect(f"{'not ' * (not so)}{name} is {what}")
    return Seen(so, f"{name} is {'not ' * (not so)}{what}.")


def amounts_to(count: int, asked: int | None) -> bool:
    if asked is not None and count > asked:
        raise Unsure("it is more than was asked")
    return count > 0 if asked is None else count == asked


def _denied(phrase: str) -> str:
    first, _, rest = phrase.partition(" ")
    return (
        f"is not {rest}" if first == "is" else f"does not {first.removesuffix('s')} {rest}".strip()
    )


def rules_of(events: list[Event]) -> tuple[Rule, ...]:
    return tuple(event.rule for event in events[:1])
