"""Reflexive triggers and delayed abilities: those that an instruction sets up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from lark import Token

from grammar.abilities.abilities import Ability
from grammar.abilities.amounts import Quantity
from grammar.abilities.conditions import Is
from grammar.abilities.effects import Bind, Deal, Effect, ForEach, If, Lasting, Reflexive, Times
from grammar.abilities.facts import CardType, Domain
from grammar.abilities.filters import IS_ME, Filter
from grammar.abilities.passives import Prevent
from grammar.abilities.patterns import On
from grammar.abilities.references import Role, Slot, Those
from grammar.abilities.terms import Duration, Verb
from grammar.cards.build import amounts, flow, verbs
from grammar.cards.build.actions import duration
from grammar.cards.build.events import is_past, watched
from grammar.cards.build.phrase import How, Kind, as_filter, as_set
from grammar.cards.build.rewrite import swap
from grammar.cards.build.scene import Scene, sequence
from grammar.cards.build.tables import noun_phrase, number, order, refers_back, said, subtrees
from grammar.cards.build.triggers import body_of, replacement_of, trigger_of
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse

_EVENT_ROLES = (
    Role.EVENT_OBJECT,
    Role.EVENT_PLAYER,
    Role.EVENT_PLACE,
    Role.EVENT_ORIGIN,
    Role.EVENT_SOURCE,
)


@contextmanager
def afterwards(scene: Scene, *, delayed: bool) -> Iterator[None]:
    """For an ability that is made now and acts later, when this one's event is long over."""
    mentions, actor, here, friendly = list(scene.mentions), scene.actor, scene.here, scene.friendly
    roles = [*(_EVENT_ROLES if scene.events else ()), *((Role.HERE,) if delayed else ())]
    for role in roles:
        slot = scene.slot(role.value.removeprefix("event_"))
        scene.emit(Bind(slot, role))
        mentions = [replace(found, ref=swap(found.ref, role, Slot(slot))) for found in mentions]
        actor, here, friendly = swap((actor, here, friendly), role, Slot(slot))
    with scene.using(
        mentions=[replace(found, pending=False) for found in mentions],
        actor=actor,
        here=here,
        friendly=friendly,
        events=(),
        quantity=None if isinstance(scene.quantity, Quantity) else scene.quantity,
        within=None,
        source_zone=None,
        targeting=True,
        delayed=delayed,
        deed=None,
    ):
        yield


def _reflexive(scene: Scene, tree: Parse, takes: Callable[[Parse], bool]) -> Reflexive:
    with afterwards(scene, delayed=False):
        body = body_of(scene, tree, takes)
    require(body.controller is None and scene.actor is Role.YOU, "only you can “do this”")
    return Reflexive(body.effect, body.optional, body.price)


@order.rule
def do_this(scene: Scene, times: Parse | None, tree: Parse) -> None:
    found = _reflexive(scene, tree, refers_back)
    scene.emit(Times(number(times), found) if times else found)


@order.rule
def when_done_this_way(scene: Scene, deed: Parse, things: Parse, tree: Parse) -> None:
    done = scene.recall(lambda it: it.done is verbs.verb(deed))
    if done is None:
        raise Refusal("nothing of the kind was done before")
    found, slot = noun_phrase(scene, things), scene.slot("each")
    with scene.aside():
        scene.mention(replace(done, kind=found.kind, ref=Slot(slot), plural=False, silent=False))
        body = sequence(flow.gathered(scene, Parse("do_this", [None, tree])))  # type: ignore[list-item]
    scene.emit(ForEach(slot, Those(as_set(done), (as_filter(found),)), body))


@order.rule
def by_case(scene: Scene, owner: Parse) -> None:
    subject = noun_phrase(scene, owner)
    require(subject.how is How.FIXED and not subject.plural, "which card is not said")
    cases: list[Effect] = []
    while bullet := scene.sheet.take("case", anywhere=True):
        label, tree = bullet.children
        assert not isinstance(tree, Token)
        then = _reflexive(scene, tree, bool)
        cases.append(If(Is(as_set(subject), _case(label)), then))
    scene.emit(sequence(cases))


def _case(label: Token | Parse) -> Filter:
    if isinstance(label, Token):
        domain = amounts.power(label)
        if isinstance(domain, Domain):
            return domain
    elif said(label) in tuple(CardType):
        return CardType(said(label))
    raise Refusal("a case is a domain or a card type")


def _alone(_tree: Parse) -> bool:
    return False


def _delay(scene: Scene, event: Parse, tree: Parse, span: Duration, *, once: bool) -> None:
    with afterwards(scene, delayed=True), scene.using(duration=None):
        found = trigger_of(scene, watched(scene, event), tree, _alone)
    scene.emit(Lasting(found, span, once))


@order.rule
def later_do(scene: Scene, later: Parse, tree: Parse) -> None:
    span = Duration.THIS_TURN if later.data == "end_of_this_turn" else Duration.FOREVER
    _delay(scene, later, tree, span, once=True)


@order.rule
def do_later(scene: Scene, clause: Parse, later: Parse) -> None:
    later_do(scene, later, clause)


@order.rule
def delayed_trigger(scene: Scene, event: Parse, lasts: Parse | None, tree: Parse) -> None:
    span = duration(scene, lasts)
    # With no duration it must hang on this ability (rule 391.5), or it is an ability of its own.
    require(
        span or (subtrees(event)[:1] and refers_back(subtrees(event)[0])), "until when is not said"
    )
    _delay(scene, Parse("when", [event]), tree, span or Duration.FOREVER, once=span is None)


@order.rule
def if_it_comes_to(
    scene: Scene, subject: Parse, happenings: Parse, lasts: Parse, tree: Parse
) -> None:
    require(not is_past(happenings), "this has happened already")
    require(subject.data in ("it", "that"), "whether it counts more than once is not said")
    next_time(scene, Parse("subject_does", [subject, happenings]), lasts, tree)


@order.rule
def next_time(scene: Scene, event: Parse, lasts: Parse | None, tree: Parse) -> None:
    span = duration(scene, lasts) or Duration.FOREVER
    _delay(scene, Parse("when", [event]), tree, span, once=True)


@order.rule
def do_next_time(scene: Scene, clause: Parse, event: Parse, lasts: Parse) -> None:
    require(refers_back(event), "what it happens to is not said")
    next_time(scene, event, lasts, clause)


def _replace_later(scene: Scene, would: Parse, tree: Parse, span: Duration, *, once: bool) -> None:
    found: Ability
    with afterwards(scene, delayed=True), scene.using(duration=None):
        events = watched(scene, would)
        if tree.data == "prevent_it":
            require([on.verb for on in events] == [Verb.DAMAGE], "only damage is prevented")
            found = Prevent(events[0])
        else:  # later sentences can speak of a new object only from inside
            found = replacement_of(
                scene, events, tree, takes=_alone if refers_back(would) else refers_back
            )
    scene.emit(Lasting(found, span, once))


@order.rule
def delayed_replacement(scene: Scene, would: Parse, lasts: Parse, tree: Parse) -> None:
    _replace_later(scene, would, tree, duration(scene, lasts) or Duration.FOREVER, once=False)


@order.rule
def next_time_instead(scene: Scene, would: Parse, lasts: Parse | None, tree: Parse) -> None:
    _replace_later(scene, would, tree, duration(scene, lasts) or Duration.FOREVER, once=True)


def _on_kill(scene: Scene, victims: Parse, tree: Parse, *, once: bool) -> None:
    require(tree.data != "do_this" or tree.children[0], "“do this” is part of the trigger")
    scene.latest(Deal)  # its victims die in the cleanup after it resolves
    with afterwards(scene, delayed=True):
        what = as_filter(noun_phrase(scene, victims, Kind.UNIT))
        scene.events = (Verb.KILL,)
        found = trigger_of(scene, (On(Verb.KILL, what, by=IS_ME),), tree, refers_back)
    scene.emit(Lasting(found, Duration.NEXT_CLEANUP, once))


@order.rule
def if_this_kills(scene: Scene, *parts: Parse) -> None:
    *_source, victim, tree = parts
    _on_kill(scene, victim, tree, once=True)


@order.rule
def for_each_killed(scene: Scene, victims: Parse, _source: Parse, tree: Parse) -> None:
    _on_kill(scene, victims, tree, once=False)


@order.rule
def do_for_each_killed(scene: Scene, clause: Parse, victims: Parse, _source: Parse) -> None:
    _on_kill(scene, victims, clause, once=False)
