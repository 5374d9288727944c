"""Refuse a story in which a yes or a no would come of our reading, and not of the rules."""

from functools import partial
from itertools import combinations, pairwise

from answers.replays import texts
from answers.replays.meaning.claims import OF_A_FIGHT, check_the_claim, check_the_fates
from answers.replays.meaning.telling import Telling
from answers.replays.meaning.things import Things
from answers.replays.story import (
    ON_BOARD,
    Act,
    Deed,
    Happening,
    Link,
    Mood,
    Place,
    Story,
    Test,
    Thing,
    Unsure,
)
from grammar.abilities.abilities import Activated, Keyword, Replacement
from grammar.abilities.amounts import Tally
from grammar.abilities.effects import Choose, Timing
from grammar.abilities.facts import CardType
from grammar.abilities.filters import Chooses
from grammar.abilities.passives import MayPlayTo, Modify
from grammar.abilities.patterns import On
from grammar.abilities.terms import State, Verb, Word, Zone
from rules_engine.queries.mentions import mentions
from rules_engine.state.events import Note

_OF_UNITS = {Test.GAINS, Test.MIGHT, Test.MIGHT_BECOMES, Verb.STUN, Verb.BUFF, Verb.DAMAGE}
_OF_UNITS |= {Verb.ATTACK, Verb.DEFEND, Verb.CONQUER, Verb.HOLD, Verb.HEAL, State.MIGHTY}
_SENT = (Verb.PUT, Verb.RECALL, Verb.RECYCLE, Note.FINALIZE)
_REMOVALS = ("kill", "bounce", "banish", "move")
_OF_A_PLAY = (Test.LEGAL, Verb.COUNTER)


def check(story: Story) -> None:
    if not any(thing.card for thing in story.things) and not _is_concrete(story):
        raise Unsure("one example cannot settle a general question")
    _check_the_cards(story)
    for deed in story.deeds:
        if (
            deed.thing
            and deed.thing.has(Chooses)
            and any(map(partial(_aims_at_will, story), deed.targets))
        ):
            raise Unsure("it does not say what that spell chooses")
    for before, deed in pairwise(story.deeds):
        counters = deed.thing and texts.counters(deed.thing) and deed.uses and not deed.answers
        answers = before.thing in deed.targets and deed.link is Link.RESPONSE
        if counters and not (
            answers and deed.thing and before.thing and deed.thing.side != before.thing.side
        ):
            raise Unsure("it does not counter the last thing played")
    _check_the_types(story)
    _check_the_targets(story)
    for claim in story.claims:
        check_the_claim(story, claim)
        unit = claim.thing
        if (
            unit
            and story.deeds[0].act is not Act.LOOK
            and not (claim.timed and claim.what is Verb.READY)
            and not (_watches(unit) or _has_a_part(story, unit) or _is_swept(story))
        ):
            raise Unsure("it asks of a unit that has no part in the story")
        if claim.by and claim.by.kind is CardType.SPELL and not (claim.by.card or claim.by.text):
            raise Unsure("it does not say what the spell does")
    if any("Repeat" in deed.using and deed.thing and not deed.thing.card for deed in story.deeds):
        raise Unsure("it does not say which spell is repeated")
    for deed in story.deeds[:-1]:
        if deed.asked and deed.using and story.mood is Mood.CAN and len(story.claims) == 1:
            raise Unsure("it is not clear when that is paid")
    if any(_may_mean_a_card(story, deed) for deed in story.deeds if deed.asked):
        raise Unsure("a card's own text may be what is meant")
    _check_abilities(story)
    check_the_fates(story)
    _check_what_is_supplied(story)


def _check_the_cards(story: Story) -> None:
    for thing in story.things:
        if thing.wearer and _minds_being_attached(thing):
            raise Unsure("it matters how the Equipment came to be attached")
        counted = any(claim.what is Test.COUNTED for claim in story.claims)
        if (
            _is_inert(thing)
            and not counted
            and not _has_a_part(story, thing)
            and thing.place is not Place.HAND
        ):
            raise Unsure("a card is named, but nothing is done with it")
        if thing.card and thing.place is Place.HIDDEN and not texts.has_keyword(thing, Word.HIDDEN):
            raise Unsure("that card cannot have been hidden")
        if thing.kind is CardType.SPELL and thing.place in ON_BOARD:
            raise Unsure("it is not clear what is at that place")
        if thing.kind is CardType.BATTLEFIELD and not story.units and story.holder is None:
            raise Unsure("it does not say who is at that battlefield")
    for side, pile in story.tallies:
        zone = {"runes": Zone.RUNES, "trash": Zone.TRASH}.get(pile)
        if zone and not any(thing.has(zone) and thing.side == side for thing in story.things):
            raise Unsure("it may be what can be paid that is asked")


def _check_what_is_supplied(story: Story) -> None:
    unit = Thing(CardType.UNIT)
    nudges = any(thing.text == "choose" and thing.implied for thing in story.things)
    if nudges and any(thing.card and texts.chooses(thing, unit) for thing in story.things):
        raise Unsure("it is not clear which card does the choosing")
    counts_plays = any(map(texts.minds_plays, story.things))
    supplied = {t.text for t in story.things if t.implied and t.kind is CardType.SPELL}
    if counts_plays and supplied == {"choose"} and len(story.claims) == 1:
        story.claims.append(Happening(Test.UNREAD))  # an ability would do no more than a spell
    elif counts_plays and supplied:
        raise Unsure("it does not say whether a spell does that")


def _is_concrete(story: Story) -> bool:
    """With no card named: a fight of given Mights, the timing of one play, or one trigger."""
    (claim, *more), units = story.claims, story.units
    if claim.what in OF_A_FIGHT:
        return 0 < len(units) <= 2 and all(unit.might is not None for unit in units)
    if more or len(story.deeds) > 2:
        return False
    if any(thing.place is Place.HIDDEN for thing in story.things) and claim.what is Test.TRIGGERS:
        return False
    plays = all(deed.act is Act.PLAY and not deed.to for deed in story.deeds)
    timed = story.showdown or story.turn is not None or len(story.deeds) == 2
    return plays and (claim.what is Test.TRIGGERS or (claim.what in _OF_A_PLAY and timed))


def check_the_words(story: Story, things: Things) -> None:
    """What was said of a card or a zone must have found its way into the story."""
    for thing, words in things.qualified.items():
        countered = any(thing in deed.targets for deed in story.deeds)
        if "counter-ed" in words and not countered:
            raise Unsure("it does not say what counters it")
        uses = sum(deed.targets.count(thing) * (1 + len(deed.using)) for deed in story.deeds)
        if "same" in words and len(set(words)) == words.count("same") == 1 and uses == 1:
            raise Unsure('"the same" is not understood')
        lonely = thing.is_unit and all(unit is thing or unit.implied for unit in story.units)
        if lonely and {"other", "another"} & set(words) and not story.deed_of(thing, Act.PLAY):
            raise Unsure("it does not say which unit it is other than")
        if "all" in words and all(claim.thing is not thing for claim in story.claims):
            raise Unsure('"all" is not understood')
        counted = thing.side is not None and (thing.side, "played") in story.tallies
        if {"first", "second", "third", "fourth"} & set(words) and not counted:
            raise Unsure("it is not clear what is counted")
    placed = [each for each in (*story.claims, *story.premises) if each.place or each.what in _SENT]
    going = [each.thing for each in placed if each.thing]
    going += [deed.thing for deed in story.deeds if deed.thing and deed.to is Place.BASE]
    if any({thing.side for thing in going} - {side} for side in things.zone_owners):
        raise Unsure("it speaks of another player's zone")


def _check_the_types(story: Story) -> None:
    """A word that has been attached to the wrong card mostly shows in the card's type."""
    for deed in story.deeds:
        moves = deed.act is Act.MOVE and not all(t and t.is_unit for t in (deed.thing, *deed.along))
        if moves or (deed.thing and not deed.thing.is_unit and deed.thing in deed.reaches):
            raise Unsure("that card does no such thing")
    for each in (*story.premises, *story.claims):
        thing = each.thing
        if thing and each.what in _OF_UNITS and not thing.is_unit:
            raise Unsure("that is said only of a unit")
        if thing and thing.kind is CardType.SPELL and each.what in (Verb.KILL, Verb.MOVE):
            raise Unsure("that is not said of a spell")


def _check_the_targets(story: Story) -> None:
    """Two spells that choose units may or may not be meant to choose the same one."""
    unit = Thing(CardType.UNIT)
    choosers = [d for d in story.deeds if d.thing and d.uses and texts.chooses(d.thing, unit)]
    untold = [deed for deed in choosers if not (deed.targets or deed.reaches)]
    if choosers[1:] and untold and any(c.what not in _OF_A_PLAY for c in story.claims):
        raise Unsure("it does not say what is chosen")
    slain = any(thing.implied and thing.text == "kill" for thing in story.things)
    aimless = (d.thing for d in story.deeds if d.act is Act.ACTIVATE and d.thing and not d.targets)
    if slain and any(
        Verb.KILL in texts.does(card) and texts.chooses(card, unit) for card in aimless
    ):
        raise Unsure("it is not clear which card does the killing")
    for earlier, later in combinations(story.deeds, 2):
        removes = earlier.thing and earlier.thing.implied and earlier.thing.text in _REMOVALS
        aimed = {*later.targets, *later.reaches} if later.link is not Link.RESPONSE else set()
        if removes and later.asked and aimed & {*earlier.targets} and story.mood is Mood.DOES:
            raise Unsure("it does not say whether that is done in response")
    if story.attack and any(thing.implied and thing.text == "move" for thing in story.things):
        raise Unsure("to be sent home may mean to be recalled")


def _check_abilities(story: Story) -> None:
    named = [thing for thing in story.things if thing.card]
    made_up = any(thing.text in ("play effect", "deathknell") for thing in story.things)
    if made_up and any(texts.set_off_by(thing, itself=True) for thing in named):
        raise Unsure("it is not clear whose ability is meant")
    counts = [on for thing in named for on in texts.parts(thing) if isinstance(on, On)]
    limited = any(on.nth and on.verb is not Verb.PLAY for on in counts)
    limited |= any(each.per_turn for thing in named for each in texts.triggers(thing))
    earlier = any(what == "played" for _, what in story.tallies)
    if limited and (earlier or any(claim.again for claim in story.claims)):
        raise Unsure("a card counts what has happened earlier")


def _minds_being_attached(gear: Thing) -> bool:
    watched = (part for part in texts.parts(gear) if isinstance(part, Replacement | Tally))
    return any(Verb.ATTACH in mentions(part) for part in watched)


def _aims_at_will(story: Story, spell: Thing) -> bool:
    deed = story.deed_of(spell)
    chooses = any(isinstance(p, Choose) and p.timing is Timing.TARGET for p in texts.parts(spell))
    told = deed is not None and bool(deed.targets or deed.reaches)
    return chooses and not (told or texts.must_choose_an_enemy(spell))


def _watches(thing: Thing) -> bool:
    """Whether its own text could do something although nothing is done to it."""
    others = texts.set_off_by(thing) - texts.set_off_by(thing, itself=True)
    return bool(others) or thing.has(Modify, Replacement) or thing.wearer is not None


def check_the_order(t: Telling) -> None:
    """A replay shows that a thing happens, but not that nothing comes before it."""
    story, moments = t.story, t.moments
    waits = any(deed.act is Act.AWAIT_TURN for deed in story.deeds)
    if waits and story.turn is not None and not t.waits_from_a_told_turn:
        raise Unsure("it is not clear in whose turn it happens")
    if t.link is Link.RESPONSE and t.clause.verb == "respond":
        raise Unsure("it does not say what the response is")
    for before, deed in pairwise(story.deeds):
        if deed in t.said_after and before.thing not in t.resolved and _rescues(deed, before):
            raise Unsure('"after they play it" may mean in response')
        if deed.link is Link.RESPONSE and before.thing in t.resolved - {None} and not deed.answers:
            raise Unsure("what has resolved is not answered")
    asked = [deed for deed in story.deeds if deed.asked]
    if "together" in moments and [deed.act for deed in asked] != [Act.MOVE]:
        raise Unsure("only units that move are taken together")
    lasting = all(
        isinstance(c.what, Word) or c.what in (State.MIGHTY, Test.LOST) for c in story.claims
    )
    if "at-once" in moments and not lasting and not (len(asked) == 1 and story.deeds[1:]):
        if asked or story.mood is not Mood.DOES:
            raise Unsure("it does not say what is done, or right after what")
        story.claims.append(Happening(Test.UNREAD))  # what never happens does not happen at once


def _rescues(deed: Deed, before: Deed) -> bool:
    card, threat = deed.thing, before.thing
    if card is None or threat is None or not before.uses or card.side == threat.side:
        return False
    ours = (unit.side == card.side for unit in deed.targets if unit in before.targets)
    return texts.has_keyword(card, Word.REACTION) and any(ours)


def _is_inert(thing: Thing) -> bool:
    """Whether it does nothing unless it is used."""
    if thing.card is None or thing.is_unit or thing.wearer:
        return thing.kind is CardType.SPELL
    abilities = thing.card.abilities
    idle = all(isinstance(each, Activated | Keyword) for each in abilities)
    return thing.kind is CardType.SPELL or idle


def _has_a_part(story: Story, thing: Thing) -> bool:
    if thing.maker or thing.place is Place.HERE or any(p.thing is thing for p in story.premises):
        return True
    for claim in story.claims:
        if claim.thing is thing and (claim.by or claim.stopper or claim.what is Test.LEGION):
            return True
    parts = ((d.thing, d.paid_by, *d.targets, *d.reaches, *d.along) for d in story.deeds)
    return any(thing in each for each in parts)


def _is_swept(story: Story) -> bool:
    return any(deed.thing and texts.reaches_others(deed.thing) for deed in story.deeds)


def _may_mean_a_card(story: Story, deed: Deed) -> bool:
    """ "Can I move it" may ask about a card that moves units, and not about the Standard Move."""
    thing = deed.thing
    if thing is None:
        return False
    named = [each for each in story.things if each.card]
    if deed.act is Act.MOVE:
        arrives = thing.has(Word.AMBUSH, MayPlayTo) or texts.has_keyword(thing, Word.REACTION)
        fights = story.deed_of(thing, Act.PLAY) and Verb.DAMAGE in texts.does(thing)
        moved = any({Verb.MOVE, Verb.PLAY} & texts.does(each) for each in named)
        return bool(arrives or fights or moved)
    if "Equip" in deed.using:
        others = (trigger for each in named for trigger in texts.triggers(each))
        return story.has(Word.WEAPONMASTER, Word.QUICK_DRAW) or any(map(texts.attaches, others))
    if thing.has(State.ABILITY) and texts.counters(thing) and deed.answers is None:
        return any(texts.set_off_by(target) and target.is_unit for target in deed.targets)
    plays_itself = texts.triggers(thing) and Verb.PLAY in texts.does(thing)
    return bool(plays_itself) and thing.place in (Place.HAND, Place.TRASH)
