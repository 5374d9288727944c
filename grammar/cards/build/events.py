"""Events: what a trigger, a replacement, a prohibition or a tally looks for."""

from dataclasses import replace

from grammar.abilities.amounts import Measure, Quantity
from grammar.abilities.conditions import Compare, Fact
from grammar.abilities.filters import ENEMY, FRIENDLY, IS_YOU, Among, At, Filter, FriendlyTo
from grammar.abilities.patterns import On
from grammar.abilities.references import Related, Relation, Role
from grammar.abilities.terms import Op, Stat, State, Verb, Zone
from grammar.cards.build import places, verbs
from grammar.cards.build.phrase import How, Kind, Phrase, all_of, as_filter, fixed
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import (
    circumstance,
    event,
    happening,
    noun_phrase,
    number,
    ordinal,
    said,
    subtrees,
)
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse

AT_BATTLEFIELDS = frozenset(
    {Verb.ATTACK, Verb.DEFEND, Verb.CONQUER, Verb.HOLD, Verb.WIN_COMBAT}
    | {Verb.SHOWDOWN, Verb.COMBAT, Verb.END_COMBAT, Verb.TIE}
)
# An object may have left by the time these are looked at, so the event keeps its location.
KEEP_LOCATION = frozenset({Verb.PLAY, Verb.HIDE, Verb.KILL, Verb.PUT, Verb.RECALL})
FROM_ZONES = frozenset(
    {Verb.PLAY, Verb.PUT, Verb.LEAVE, Verb.LOOK, Verb.REVEAL, Verb.BANISH, Verb.RECYCLE}
)
DEPARTURES = frozenset(
    {Verb.KILL, Verb.LEAVE, Verb.PUT, Verb.BANISH, Verb.RECYCLE, Verb.DISCARD, Verb.DRAW}
)
_DONE_TO = {
    **verbs.ON_THE_BOARD,
    Verb.MOVE: Kind.PERMANENT,
    Verb.COUNTER: Kind.ITEM,
    Verb.CHANNEL: Kind.RUNE,
    Verb.CHOOSE: Kind.OBJECT | Kind.BATTLEFIELD,
    **dict.fromkeys((Verb.DAMAGE, Verb.SHRINK, Verb.MIGHT_REACHES, *AT_BATTLEFIELDS), Kind.UNIT),
}
_BECOMES = {
    "ready": Verb.READY,
    "exhausted": Verb.EXHAUST,
    "stunned": Verb.STUN,
    "buffed": Verb.BUFF,
    "empowered": Verb.EMPOWER,
}
# What an object must be for the event to happen at all, and is no longer when triggers look.
_ONLY_IF = {
    Verb.READY: State.EXHAUSTED,
    Verb.EXHAUST: State.READY,
    Verb.HEAL: State.DAMAGED,
    Verb.DISEMPOWER: State.EMPOWERED,
    Verb.DETACH: State.ATTACHED,
}
_MIGHTY = 5


def watched(scene: Scene, tree: Parse) -> tuple[On, ...]:
    """The events of a trigger or replacement, noting what its effect may then refer to."""
    with scene.using(steps=None):
        found = event(scene, tree)
    scene.events = tuple(dict.fromkeys(on.verb for on in found))
    if all(on.verb in AT_BATTLEFIELDS for on in found):
        scene.mention(fixed(Kind.BATTLEFIELD, Role.EVENT_PLACE))
    elif all(on.where or (on.verb is Verb.MOVE and not on.origin) for on in found):
        scene.mention(fixed(Kind.PLACE, Role.EVENT_PLACE))
    elif all(on.origin for on in found):
        scene.mention(fixed(Kind.PLACE, Role.EVENT_ORIGIN))
    if set(scene.events) <= {Verb.DAMAGE, Verb.GAIN_XP, Verb.SPEND_XP, Verb.GAIN_POINTS}:
        scene.quantity = Quantity.EVENT_AMOUNT
    return tuple(found)


def done_to(scene: Scene, verb: Verb, found: Phrase) -> On:
    """An event that happens to such things."""
    found.of_kind(_DONE_TO.get(verb, Kind.OBJECT))
    on = On(verb, nth=found.nth)
    if found.op is Op.AT_LEAST and found.count > 0 and not found.just:
        on, found = replace(on, one_or_more=True, at_least=found.count), replace(found, op=None)
    implied = _ONLY_IF.get(verb)
    found = replace(found, nth=None, filters=tuple(t for t in found.filters if t is not implied))
    sided = {FRIENDLY, ENEMY} & set(found.filters) and found.zones == (Zone.BOARD,)
    if sided and verb in (Verb.BANISH, Verb.RECYCLE) and not found.zone_stated:
        on = replace(on, from_zones=found.zones)
    if found.zone_stated:
        require(verb in FROM_ZONES and not found.parts, "a zone makes no sense here")
        on, found = replace(on, from_zones=found.zones), replace(found, zone_stated=False)
    located = [test for test in found.filters if isinstance(test, At)]
    if verb in (*KEEP_LOCATION, Verb.MOVE) and located and found.how is not How.FIXED:
        was_at = all_of(*(test.place for test in located))
        on = replace(on, origin=was_at) if verb is Verb.MOVE else replace(on, where=was_at)
        found = replace(found, filters=tuple(t for t in found.filters if t not in located))
    on = replace(on, what=as_filter(found))
    if found.how in (How.SOME, How.OR):
        zones = found.zones if verb not in (Verb.DRAW, Verb.DISCARD, Verb.BURN) else ()
        objects = Phrase(found.kind, How.FIXED, Role.EVENT_OBJECT, zones, found.filters)
        scene.mention(replace(objects, plural=on.one_or_more))
        if found.one_place and not (on.where or on.origin or on.one_or_more):
            # A place in a trigger's condition is fixed as it triggers (359.3.f.3).
            unplaced = verb in (Verb.ATTACH, Verb.MIGHT_REACHES, Verb.SHRINK)
            place = Related(Relation.LOCATION, Role.EVENT_OBJECT) if unplaced else Role.EVENT_PLACE
            scene.mention(fixed(found.one_place.kind, place))
    return on


def done_by(on: On, subject: Phrase) -> On:
    if subject.kind == Kind.PLAYER:
        return replace(on, who=as_filter(subject))
    require(on.verb not in (Verb.PLAY, Verb.HIDE, Verb.DRAW), "only a player can do that")
    return replace(on, by=as_filter(subject))


def note_chooser(scene: Scene, verb: Verb, source: Phrase) -> None:
    """The spell or ability that chooses is still on the chain, so it can be spoken of."""
    if verb is Verb.CHOOSE and source.how is How.SOME and source.kind in Kind.ITEM:
        scene.mention(fixed(source.kind, Role.EVENT_SOURCE, zone=Zone.CHAIN))


def _either(scene: Scene, verb: Verb, subject: Phrase) -> On:
    """An event that is said both of a player and of their units."""
    if subject.kind != Kind.PLAYER:
        return done_to(scene, verb, subject)
    require(verb is not Verb.KILL, "a player does not die")
    return On(verb, who=as_filter(subject), one_or_more=verb is Verb.MOVE)


# Triggers


@event.rule
def triggers(scene: Scene, *trees: Parse) -> list[On]:
    return [on for tree in trees for on in event(scene, tree)]


@event.rule
def when(scene: Scene, tree: Parse) -> list[On]:
    found = event(scene, tree)
    require(not any(on.nth for on in found), "in what span it is counted is not said")
    return found


@event.rule
def nth_object(scene: Scene, tree: Parse) -> list[On]:
    found = event(scene, tree)
    require(all(on.nth for on in found), "“each turn” counts nothing")
    return found


@event.rule
def the_nth_time(scene: Scene, nth: Parse, tree: Parse) -> list[On]:
    found = when(scene, tree)
    require(len(found) == 1, "events of two sorts cannot be counted together")
    return [replace(found[0], nth=ordinal(nth))]


@event.rule
def for_the_nth_time(scene: Scene, tree: Parse, nth: Parse) -> list[On]:
    return the_nth_time(scene, nth, tree)


def _whose(scene: Scene, owner: Parse) -> Filter | None:
    if owner.data == "each":
        return None
    player = noun_phrase(scene, owner, Kind.PLAYER)
    if player.how is not How.FIXED:
        scene.mention(fixed(Kind.PLAYER, Role.EVENT_PLAYER))
    return None if player.ref is Role.EVERYONE else as_filter(player)


@event.rule
def start_of(scene: Scene, owner: Parse, nth: Parse | None, part: Parse) -> list[On]:
    phase = verbs.phase(part)
    if phase is None:
        raise Refusal("nothing triggers at the start of a turn: name a phase")
    turns = Measure(Stat.TURNS, Role.EVENT_PLAYER)
    when = Compare(turns, Op.EXACTLY, ordinal(nth)) if nth else None
    return [On(phase, who=_whose(scene, owner), when=when)]


@event.rule
def start_of_next(scene: Scene, owner: Parse, part: Parse) -> list[On]:
    return start_of(scene, owner, None, part)


@event.rule
def end_of(scene: Scene, owner: Parse) -> list[On]:
    return [On(Verb.END_OF_TURN, who=_whose(scene, owner))]


@event.rule
def end_of_this_turn(scene: Scene) -> list[On]:
    return [On(Verb.END_OF_TURN)]


@event.rule
def contest_begins(scene: Scene, contest: Parse, spot: Parse | None) -> list[On]:
    where = as_filter(noun_phrase(scene, spot, Kind.PLACE)) if spot else None
    return [On(Verb.COMBAT if "combat" in said(contest) else Verb.SHOWDOWN, where=where)]


@event.rule
def combat_ends(scene: Scene, unit: Parse) -> list[On]:
    return [done_to(scene, Verb.END_COMBAT, noun_phrase(scene, unit, Kind.UNIT))]


@event.rule
def might_reaches(scene: Scene, owner: Parse, might: Parse) -> list[On]:
    on = done_to(scene, Verb.MIGHT_REACHES, noun_phrase(scene, owner, Kind.UNIT))
    return [replace(on, threshold=number(might))]


@event.rule
def tie(scene: Scene) -> list[On]:
    scene.within = At(Among(Role.EVENT_PLACE))
    return [On(Verb.TIE, who=IS_YOU)]


@event.rule
def subject_does(scene: Scene, subject: Parse, happenings: Parse) -> list[On]:
    found = noun_phrase(scene, subject, Kind.OBJECT | Kind.PLAYER)
    if found.kind == Kind.PLAYER and found.how is How.SOME:
        scene.mention(fixed(Kind.PLAYER, Role.EVENT_PLAYER))
        if scene.sheet.kind == Kind.BATTLEFIELD:  # it has no side of its own
            scene.friendly = FriendlyTo(Role.EVENT_PLAYER)
    return happens(scene, found, happenings)


def happens(scene: Scene, subject: Phrase, happenings: Parse) -> list[On]:
    *alternatives, circumstances = subtrees(happenings)
    found = []
    for tree in alternatives:
        tenseless = [part for part in subtrees(tree) if not (part and part.data == "past")]
        found += happening(scene, Parse(tree.data, [*tenseless]), subject)
    return under(scene, found, circumstances)


def is_past(happenings: Parse) -> bool:
    first = subtrees(happenings)[0]
    if first.data in ("does", "does_to", "scores_at", "scores_uncontrolled"):
        verb = subtrees(first)[0]
        return verb.data == "other_past" or said(verb).endswith(("ed", "held"))
    return any(part and part.data == "past" for part in subtrees(first))


def under(scene: Scene, found: list[On], circumstances: Parse) -> list[On]:
    for tree in subtrees(circumstances):
        found = [circumstance(scene, tree, on) for on in found]
    return found


# What happens


@happening.rule
def does_to(scene: Scene, subject: Phrase, *trees: Parse) -> list[On]:
    *deeds, things = trees
    if len(deeds) == 1:
        note_chooser(scene, verbs.verb(deeds[0]), subject)
    found = noun_phrase(scene, things, Kind.OBJECT | Kind.BATTLEFIELD)
    if found.how is How.OR and found.parts[0].is_me:  # each is watched for in its own way
        ons = [done_to(scene, verbs.verb(deed), part) for deed in deeds for part in found.parts]
    else:
        ons = [done_to(scene, verbs.verb(deed), found) for deed in deeds]
    return [done_by(on, subject) for on in ons]


@happening.rule
def is_done(scene: Scene, subject: Phrase, *participles: Parse) -> list[On]:
    return [done_to(scene, verbs.verb(tree), subject) for tree in participles]


@happening.rule
def does(scene: Scene, subject: Phrase, verb: Parse) -> list[On]:
    if said(verb) in ("score", "scored"):
        return [_either(scene, scoring, subject) for scoring in (Verb.CONQUER, Verb.HOLD)]
    return [_either(scene, verbs.verb(verb), subject)]


def place_test(scene: Scene, place: Parse) -> Filter:
    with scene.aside():
        return as_filter(noun_phrase(scene, place, Kind.PLACE))


@happening.rule
def attacks(scene: Scene, subject: Phrase, place: Parse) -> list[On]:
    return [replace(_either(scene, Verb.ATTACK, subject), where=place_test(scene, place))]


@happening.rule
def scores_at(scene: Scene, subject: Phrase, verb: Parse, place: Parse) -> list[On]:
    return [replace(_either(scene, verbs.verb(verb), subject), where=place_test(scene, place))]


@happening.rule
def scores_uncontrolled(scene: Scene, subject: Phrase, verb: Parse) -> list[On]:
    require(verbs.verb(verb) is Verb.CONQUER, "a held battlefield was controlled")
    return [replace(_either(scene, Verb.CONQUER, subject), when=Fact.WAS_UNCONTROLLED)]


@happening.rule
def wins_combat(scene: Scene, subject: Phrase) -> list[On]:
    return [_either(scene, Verb.WIN_COMBAT, subject)]


@happening.rule
def leaves_board(scene: Scene, subject: Phrase) -> list[On]:
    on = done_to(scene, Verb.LEAVE, subject.of_kind(Kind.PERMANENT))
    return [replace(on, from_zones=(Zone.BOARD,))]


@happening.rule
def takes_damage(scene: Scene, subject: Phrase, combat: Parse | None = None) -> list[On]:
    return [replace(done_to(scene, Verb.DAMAGE, subject), causes=(Verb.COMBAT,) if combat else ())]


@happening.rule
def deals_damage(scene: Scene, subject: Phrase, combat: Parse | None, to: Parse | None) -> list[On]:
    on = done_to(scene, Verb.DAMAGE, noun_phrase(scene, to, Kind.UNIT)) if to else On(Verb.DAMAGE)
    return [done_by(replace(on, causes=(Verb.COMBAT,) if combat else ()), subject)]


@happening.rule
def awakens(scene: Scene, subject: Phrase, phase: Parse) -> list[On]:
    who = IS_YOU if said(phase).startswith("your") else None
    return [replace(done_to(scene, Verb.READY, subject), who=who, when=Fact.AWAKEN_PHASE)]


@happening.rule
def becomes(scene: Scene, subject: Phrase, state: Parse) -> list[On]:
    if said(state) == "mighty":
        return [replace(done_to(scene, Verb.MIGHT_REACHES, subject), threshold=_MIGHTY)]
    require(said(state) in _BECOMES, f"becoming {said(state)} is no event")
    return [done_to(scene, _BECOMES[said(state)], subject)]


@happening.rule
def attaches(scene: Scene, subject: Phrase, gear: Parse, unit: Parse) -> list[On]:
    return [done_by(on, subject) for on in is_attached(scene, noun_phrase(scene, gear), unit)]


@happening.rule
def is_attached(scene: Scene, subject: Phrase, unit: Parse) -> list[On]:
    on = done_to(scene, Verb.ATTACH, subject.of_kind(Kind.GEAR))
    wearer = noun_phrase(scene, unit, Kind.UNIT)
    if wearer.how is How.SOME:  # "another unit" is then other than it
        scene.mention(fixed(Kind.UNIT, Role.EVENT_PLACE, zone=Zone.BOARD))
    return [replace(on, where=as_filter(wearer))]


@happening.rule
def spends_buff(scene: Scene, subject: Phrase) -> list[On]:
    return [done_by(On(Verb.SPEND_BUFF), subject.of_kind(Kind.PLAYER))]


@happening.rule
def spends_xp(scene: Scene, subject: Phrase) -> list[On]:
    return [done_by(On(Verb.SPEND_XP), subject.of_kind(Kind.PLAYER))]


@happening.rule
def gains(
    scene: Scene, subject: Phrase, count: Parse | None, counter: Parse, scoring: Parse | None
) -> list[On]:
    verb = verbs.gaining(counter)
    require(count is None or (number(count) == 1 and scoring), "an amount cannot be watched for")
    require(not scoring or verb is Verb.GAIN_POINTS, "scoring gives points")
    on = On(verb, causes=verbs.scoring(scoring) if scoring else ())
    return [done_by(on, subject.of_kind(Kind.PLAYER))]


@happening.rule
def shrinks(scene: Scene, subject: Phrase, unit: Parse) -> list[On]:
    return [done_by(done_to(scene, Verb.SHRINK, noun_phrase(scene, unit, Kind.UNIT)), subject)]


@happening.rule
def returns(scene: Scene, subject: Phrase, things: Parse, zone: Parse) -> list[On]:
    return [done_by(on, subject) for on in is_returned(scene, noun_phrase(scene, things), zone)]


@happening.rule
def is_returned(scene: Scene, subject: Phrase, zone: Parse) -> list[On]:
    on = done_to(scene, Verb.PUT, subject)
    if not on.from_zones:
        on = replace(on, from_zones=subject.zones)
    return [_into(scene, on, zone)]


def _into(scene: Scene, on: On, zone: Parse) -> On:
    owner, named = subtrees(zone)
    on = replace(on, to_zone=places.zone_named(named))
    if owner is None or owner.data in ("its_owner", "their"):
        return on
    _, whose = places.zone(scene, zone)
    if owner.data in ("a_player", "an_opponent"):
        scene.mention(fixed(Kind.PLAYER, Related(Relation.OWNER, Role.EVENT_OBJECT)))
    return replace(on, what=all_of(on.what, *places.owned_by(whose)))


@happening.rule
def goes_to(scene: Scene, subject: Phrase, zone: Parse) -> list[On]:
    return [_into(scene, done_to(scene, Verb.LEAVE, subject), zone)]


@happening.rule
def puts_into(scene: Scene, subject: Phrase, cards: Parse, zone: Parse) -> list[On]:
    require(subject.ref is Role.EVERYONE, "a card goes to a zone whoever puts it there")
    return goes_to(scene, noun_phrase(scene, cards, Kind.CARD), zone)
