"""Whether an event took place, and how often."""

from answers.replays import texts
from answers.replays.playing.choosing import place_name
from answers.replays.playing.observing import absences
from answers.replays.playing.observing.view import Seen, View, amounts_to, rules_of
from answers.replays.story import Happening, Mood, Unsure
from grammar.abilities.effects import Fight
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Zone
from rules_engine.state.events import Event, Note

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
    Verb.LEAVE: "leaves the board",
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
COUNTED = {
    Verb.DRAW: "draws {}",
    Verb.CHANNEL: "channels {}",
    Verb.DISCARD: "discards {}",
    Verb.CREATE: "plays {} tokens",
    Verb.GAIN_XP: "gains {} XP",
    Verb.GAIN_POINTS: "gains {} points",
}
# What a spell's damage kills, or what it plays, is not put down to the spell.
_INDIRECT = (Verb.KILL, Note.FINALIZE, Note.ENTER, Note.TAKE_CONTROL)
_FREE = (Verb.DRAW_PHASE, Verb.CHANNEL_PHASE)


def matching(view: View, h: Happening, what: Verb | Note) -> list[Event]:
    thing, source = h.thing, None if what in _INDIRECT or h.by is h.thing else h.by
    events = view.events(what, thing, source)
    if what is Verb.MOVE and thing and thing.wearer:  # it goes wherever its unit goes
        events = view.events(what, thing.wearer, source)
    if h.by and h.by is thing:
        events = [event for event in events if event.by]
    if thing is None and h.side is not None:
        events = [event for event in events if event.who == h.side]
    return [event for event in events if view.is_at(event.where, h.place)]


def of_event(view: View, h: Happening, what: Verb | Note) -> Seen:
    if what not in PHRASES:
        raise Unsure("that is not looked for")
    events, thing = matching(view, h, what), h.thing
    if not events and h.by and thing and h.by is not thing and view.events(what, thing, thing):
        raise Unsure("it is so by its own text, which that card may have set off")
    if what is Note.FINALIZE and thing and not events:
        absences.check_for_targets(view, thing)
    why = "" if events else absences.explain(view, h, what)
    if thing is None and h.by:
        names = [view.game[id].label or view.game[id].card.name for e in events for id in e.what]
        whom = ", ".join(dict.fromkeys(names)).replace("blank rune", "a rune") or "nothing"
        says = f"{whom[0].upper()}{whom[1:]} {PHRASES[what]} through {view.name(h.by)}."
        return Seen(bool(events), says, rules_of(events))
    subject = view.name(thing) if thing else "AB"[h.side or 0]
    subject = f"A {what}" if what in (Verb.SHOWDOWN, Verb.COMBAT) else subject
    says = f"{subject} {PHRASES[what] if events else _denied(PHRASES[what])}"
    if events and h.place and events[0].where is not None:
        says += f" {'at' if what is Note.ENTER else 'to'} {place_name(view.game[events[0].where])}"
    if thing and what in (Verb.MOVE, Verb.PUT, Verb.RECALL, Note.ENTER):
        fate = view.fate(thing)
        if events and what is Verb.PUT and view.obj(thing).gone:
            says = f"{subject} leaves the board and, being a token, ceases to exist."
            return Seen(view.story.mood is Mood.CAN or says, says, rules_of(events))
        if not events and view.events(None, thing):
            return Seen(False, f"{says if h.place is None else says + ' there'}. {fate}{why}")
    return Seen(bool(events), f"{says}.{why}", rules_of(events))


def of_count(view: View, h: Happening, what: Verb) -> Seen:
    side = view.board.seating.sides[h.by] if h.side is None and h.by else h.side or 0
    events = view.events(what, h.thing, h.by)
    if h.side is None and h.by and h.by.kind is CardType.BATTLEFIELD:  # it works for anyone
        side = next((event.who or 0 for event in events), side)
    events = [event for event in events if event.who == side]
    if what is Verb.GAIN_POINTS:
        events = [event for event in events if h.kind in (None, event.cause)]
    events = [event for event in events if not (h.total and event.phase in _FREE)]
    count = sum(event.amount or 1 for event in events)
    so = amounts_to(count, h.amount)
    prompts = not count and h.by and what not in texts.does(h.by)
    if h.guessed or prompts or (count and not so):  # what another source gives may be meant too
        everything = [e for e in view.events(what, None) if e.who == side and e.phase not in _FREE]
        everything = [
            event
            for event in everything
            if h.guessed or event.by or (what is Verb.GAIN_POINTS and count)
        ]
        if amounts_to(sum(event.amount or 1 for event in everything), h.amount) != so:
            raise Unsure("it is not clear which of them is meant")
    if not count:
        _check_for_an_occasion(view, h, what)
    who = "AB"[side]
    if what in (Verb.DRAW, Verb.DISCARD):
        view.expect(f"{who} has {len(view.game.pile(Zone.HAND, side))} cards in hand")
    elif what is Verb.GAIN_POINTS:
        view.expect(f"{who} has {view.game.players[side].points} points")
    words = COUNTED[what].format(count or ("no" if "{} " in COUNTED[what] else "nothing"))
    words = words.removesuffix("s") if count == 1 else words
    return Seen(so, f"{who} {words}{f' from {view.name(h.by)}' if h.by else ''}.", rules_of(events))


def _check_for_an_occasion(view: View, h: Happening, what: Verb) -> None:
    if h.by:
        absences.check_silence(view, h.by, None)
    elif not view.hindrances():
        absences.explain(view, h, Verb.HOLD if h.kind is Verb.HOLD else Verb.CONQUER)


def damage(view: View, h: Happening) -> list[Event]:
    events = view.events(Verb.DAMAGE, h.thing, h.by)
    if h.kind is Verb.COMBAT or _deals_by_ability(h):
        return [e for e in events if (e.cause is Verb.COMBAT) is (h.kind is Verb.COMBAT)]
    return events


def _deals_by_ability(h: Happening) -> bool:
    return bool(h.by and h.by.is_unit and Verb.DAMAGE in texts.does(h.by))


def of_damage(view: View, h: Happening) -> Seen:
    events, source = damage(view, h), h.by
    if source is None and h.thing is None:
        raise Unsure("it is not clear what deals the damage")
    total = sum(event.amount for event in events)
    fought = view.began_a_showdown() or view.story.has(Fight)
    if source and source.is_unit and not (_deals_by_ability(h) or fought):
        raise Unsure("it tells of no combat")
    why = ""
    if not total and source and source.is_unit:
        absences.check_silence(view, source, None)
        why = absences.cannot_choose(view, source, h.thing) if h.thing else ""
    elif not total and not (source is None and fought):
        why = absences.explain(view, h, Verb.DAMAGE)
    amount = f"{total or 'no'} damage"
    if h.thing:
        says = (
            f"{view.name(h.thing)} takes {amount}{f' from {view.name(source)}' if source else ''}"
        )
    else:
        says = f"{view.name(source)} deals {amount}"
    return Seen(amounts_to(total, h.amount), f"{says}.{why}", rules_of(events))


def _denied(phrase: str) -> str:
    first, _, rest = phrase.partition(" ")
    denial = "is not" if first == "is" else f"does not {first.removesuffix('s')}"
    return f"{denial} {rest}".strip()
