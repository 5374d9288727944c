"""Conditions about what this card has done, and what has happened this turn."""

from dataclasses import replace

from grammar.abilities.amounts import Amount, Quantity, Sum, Tally
from grammar.abilities.conditions import Compare, Condition, Fact, Is, Unless
from grammar.abilities.effects import Perform
from grammar.abilities.filters import IS_YOU, Among, At, Chooses, Filter, Measures, Provided
from grammar.abilities.node import walk
from grammar.abilities.patterns import On
from grammar.abilities.references import Ref, Role
from grammar.abilities.terms import Op, Stat, State, Verb, Zone
from grammar.cards.build import amounts, events, places, verbs
from grammar.cards.build.conditions import all_hold, negated
from grammar.cards.build.nouns import how_many
from grammar.cards.build.phrase import How, Kind, Phrase, all_of, as_filter, as_set, fixed
from grammar.cards.build.rewrite import contains, swap
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import amount, condition, modifier, noun_phrase, number, order, said
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.cards.syntax import Parse


@condition.rule
def did(scene: Scene) -> Condition:
    if scene.other_case is not None and not isinstance(scene.other_case, Unless):
        return scene.other_case
    if scene.deed is None:
        raise Refusal("“if you do” follows nothing that could be done")
    return scene.deed


@condition.rule
def did_not(scene: Scene) -> Condition:
    return scene.other_case if isinstance(scene.other_case, Unless) else negated(did(scene))


@condition.rule
def could_not(scene: Scene, clause: Parse) -> Condition:
    done, test = scene.latest(Perform), did_not(scene)
    with scene.block(deed=None) as steps:
        order(scene, clause)
    require(contains(tuple(steps), replace(done, exhausted=False)), "that was not asked for")
    return test


def _done(scene: Scene, participle: Parse) -> Phrase:
    verb = verbs.verb(participle)
    done = scene.recall(lambda it: it.done is verb)
    if done is None:
        raise Refusal(f"nothing was {said(participle)}")
    return done


@condition.rule
def did_to(scene: Scene, participle: Parse, things: Parse) -> Condition:
    return Is(as_set(_done(scene, participle)), as_filter(noun_phrase(scene, things)))


@condition.rule
def was_done(scene: Scene, thing: Parse, participle: Parse) -> Condition:
    return did_to(scene, participle, thing)


@condition.rule
def paid(scene: Scene, negation: Parse | None) -> Condition:
    return negated(Fact.PAID, negation)


@condition.rule
def showed_off(scene: Scene, things: Parse | None) -> Condition:
    if things is None or not scene.sheet.shown_off:
        require(things is None, "nothing is shown off")
        return Fact.SHOWED_OFF
    shown, found = scene.sheet.shown_off[-1], noun_phrase(scene, things)
    scene.mention(shown)
    if set(found.filters) <= set(shown.filters) and found.count <= shown.count:
        return Fact.SHOWED_OFF
    return Is(as_set(shown), as_filter(found))


def _self(scene: Scene, source: Parse) -> Ref:
    with scene.aside():
        return as_set(noun_phrase(scene, source, Kind.CARD))


@condition.rule
def was_played_from(scene: Scene, source: Parse, origin: Parse) -> Condition:
    return Is(_self(scene, source), places.played_from(scene, origin))


@condition.rule
def is_played_to(scene: Scene, source: Parse, place: Parse) -> Condition:
    return Is(_self(scene, source), At(as_filter(noun_phrase(scene, place, Kind.PLACE))))


@condition.rule
def chooses(scene: Scene, target: Parse) -> Condition:
    require(scene.sheet.kind == Kind.SPELL, "only a spell chooses as it is played")
    return Is(Role.ME, Chooses(as_filter(noun_phrase(scene, target))))


@condition.rule
def died_alone(scene: Scene, negation: Parse | None) -> Condition:
    require(Verb.KILL in scene.events, "this follows no death")
    return negated(Is(Role.ME, State.ALONE), negation)


@condition.rule
def excess_damage(scene: Scene, quantity: Parse) -> Condition:
    op, count = how_many(quantity)
    scene.quantity = Quantity.EXCESS_DAMAGE
    return Compare(Quantity.EXCESS_DAMAGE, op or Op.AT_LEAST, count)


# What has happened this turn


def _energy_spent(scene: Scene, bound: Parse) -> Filter:
    return Measures(Stat.ENERGY_SPENT, *amounts.bound(scene, bound, Stat.ENERGY_COST))


@condition.rule
def spent_on_it(scene: Scene, bound: Parse) -> Condition:
    require(scene.events == (Verb.PLAY,), "what it was spent on is not said")
    return Is(Role.EVENT_OBJECT, _energy_spent(scene, bound))


@condition.rule
def spent_this_turn(scene: Scene, bound: Parse) -> Condition:
    spent = Tally(On(Verb.PAY_POWER, who=IS_YOU), total=True)
    return Compare(spent, *amounts.bound(scene, bound, Stat.POWER_COST))


@condition.rule
def spent_to_play(scene: Scene, bound: Parse, card: Parse) -> Condition:
    what = all_of(as_filter(noun_phrase(scene, card)), _energy_spent(scene, bound))
    return Compare(Tally(On(Verb.PLAY, what, IS_YOU)), Op.AT_LEAST, 1)


@condition.rule
def did_so_many(scene: Scene, player: Parse, deed: Parse, things: Parse) -> Condition:
    who = noun_phrase(scene, player, Kind.PLAYER)
    found = noun_phrase(scene, things)
    require(found.how is How.AND or found.op, "nothing is counted")
    require(who.how is not How.ALL, "whether all or any of them is not said")
    doer = Among(as_set(who) if who.how is How.FIXED else Role.CANDIDATE)
    tallies = [
        Compare(
            Tally(On(verbs.verb(deed), as_filter(replace(part, op=None)), doer)),
            part.op or Op.AT_LEAST,
            part.count,
        )
        for part in found.parts or (found,)
    ]
    test = all_hold(*tallies)
    return test if who.how is How.FIXED else Is(as_set(who), Provided(test))


@condition.rule
def gained_so_many(scene: Scene, player: Parse, quantity: Parse, counter: Parse) -> Condition:
    who, (op, count) = noun_phrase(scene, player, Kind.PLAYER), how_many(quantity)
    require(who.how is How.FIXED, "which player is not said")
    gains = Tally(On(verbs.gaining(counter), who=as_filter(who)), total=True)
    return Compare(gains, op or Op.AT_LEAST, count)


@condition.rule
def none_did(scene: Scene, nominal: Parse, *rest: Parse) -> Condition:
    return Compare(times_happened(scene, Parse("one_of", [nominal]), *rest), Op.EXACTLY, 0)


@condition.rule
def happened(
    scene: Scene,
    subject: Parse,
    auxiliary: Parse | None,
    happenings: Parse,
    times: Parse | None,
    circumstances: Parse,
) -> Condition:
    require(auxiliary or events.is_past(happenings), "this has not happened yet")
    never = auxiliary is not None and auxiliary.data == "never"
    with scene.aside():
        who = noun_phrase(scene, subject, Kind.ANY)
        found = events.under(scene, events.subject_does(scene, subject, happenings), circumstances)
    several_players = who.kind == Kind.PLAYER and who.how is not How.FIXED
    require(not (several_players and (never or times)), "which player is not said")
    least = number(times)
    if who.op is Op.AT_LEAST and not (never or times):  # "two or more units died"
        once_each = all(on.verb in events.DEPARTURES for on in found)
        require(once_each or who.count == 1, "one thing might be counted twice")
        least, found = who.count, [replace(on, one_or_more=False, at_least=1) for on in found]
    return Compare(_tally(found), Op.LESS if never else Op.AT_LEAST, least)


def _tally(found: list[On]) -> Amount:
    require(not any(on.one_or_more or on.nth for on in found), "this cannot be counted")
    return Tally(found[0]) if len(found) == 1 else Sum(tuple(map(Tally, found)))


@amount.rule
def times_happened(scene: Scene, subject: Parse, *rest: Parse) -> Amount:
    *perfect, happenings = rest
    require(perfect or events.is_past(happenings), "this has not happened yet")
    with scene.aside():
        count = _tally(events.subject_does(scene, subject, happenings))
    return swap(count, Role.ME, Role.THIS_SPELL) if scene.sheet.kind == Kind.SPELL else count


@amount.rule
def departed(scene: Scene, nominal: Parse, *rest: Parse) -> Amount:
    """Units that died are counted by their deaths, since the objects are gone."""
    count = times_happened(scene, Parse("one_of", [nominal]), *rest)
    watched = {part.verb for part in walk(count) if isinstance(part, On)}
    require(watched <= events.DEPARTURES, "these are still on the board", Misreading)
    return count


@modifier.rule
def that_did(scene: Scene, found: Phrase, auxiliary: Parse | None, happenings: Parse) -> Phrase:
    require(auxiliary or events.is_past(happenings), "this has not happened yet")
    require(found.zones == (Zone.BOARD,), "only something on the board has a past")
    with scene.aside():
        ons = events.happens(scene, fixed(found.kind, Role.CANDIDATE, zone=Zone.BOARD), happenings)
    require(
        not any(on.verb in events.DEPARTURES for on in ons), "what changed zones is a new object"
    )
    never = auxiliary is not None and auxiliary.data == "never"
    return found.also(Provided(Compare(_tally(ons), Op.LESS if never else Op.AT_LEAST, 1)))
