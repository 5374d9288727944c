"""The phrases that any clause may have: when it happens, and what else is there."""

from answers.replays import texts
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.describing import describe
from answers.replays.meaning.telling import Telling
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.timing import in_response, order, when
from answers.replays.meaning.verbs.plays import pays_for
from answers.replays.meaning.verbs.presence import equip_or_describe, might_in, pile_of, present
from answers.replays.story import (
    THEM,
    Act,
    Deed,
    Happening,
    Place,
    Test,
    Unsure,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb

_IDLE = ("this-turn", "at-once", "want", "together", "self", "back", "instead", "no-combat")
_FIGHTS = ("kill", "beat")
_COSTS = ("repeat", "accelerate", "additional-cost")


def beforehand(t: Telling, clause: Clause) -> None:
    """Take what describes a card, so that "with" is left to mean "by means of"."""
    for phrase in [*clause.phrases]:
        noun, host = phrase.noun, phrase.host
        if noun and noun.word == "hidden" and host and host.card and host is clause.subject:
            host.details.append("hidden")
            clause.phrases.remove(phrase)
        if phrase.word == "on" and noun and noun.word == "board" and "empty" in noun.details:
            clause.phrases[clause.phrases.index(phrase)] = phrase = Phrase("with", noun)
        if phrase.word in ("given", "owing-to") and noun:
            _given(t, clause, phrase, noun)
        if phrase.word not in ("with", "without") or noun is None:
            continue
        if phrase.word == "without" and noun.word == "repeat" and host and host.card:
            clause.phrases.remove(phrase)
            continue
        if host and host.sort is Sort.THING and _describes(noun, host):
            if noun.card and host in clause.objects and t.actor is None and clause.verb in _FIGHTS:
                raise Unsure("it is not clear which of them wears that")
            unit = t.things.one(host)
            if unit.is_unit:
                equip_or_describe(t, unit, noun, negated=phrase.word == "without")
                _drop(clause, phrase)
        elif phrase.word == "with" and noun.word == "repeat" and host and host.card:
            host.details.append("repeat-ed")
            clause.phrases.remove(phrase)
        elif phrase.word == "with" and _is_scenery(noun) and noun.sort is not Sort.ABILITY:
            present(t, noun)
            clause.phrases.remove(phrase)


def _given(t: Telling, clause: Clause, phrase: Phrase, noun: Noun) -> None:
    """A card that "lets" something be done need only be there, unless it has to act."""
    card = t.things.one(noun)
    if texts.is_static(card):
        present(t, noun)
        t.story.credited = card if phrase.word == "owing-to" else None
        clause.phrases.remove(phrase)
    elif phrase.word == "owing-to":
        raise Unsure("it does not say how that card is used")
    else:
        t.means = noun
        word = "off" if clause.verb in ("play", "put") else "with"
        clause.phrases[clause.phrases.index(phrase)] = Phrase(word, noun)


def _describes(noun: Noun, host: Noun) -> bool:
    if host.card and CardType.UNIT not in host.card.facts.types:
        return False
    if noun.card:
        return noun.card.facts.might_bonus is not None
    sized = noun.word == "unit" and not noun.determiner and bool(noun.details)
    traits = ("buff", "damage", "deathknell", "play-effect", "equipment")
    return sized or noun.word in traits or (noun.sort is Sort.KEYWORD and noun.word not in _COSTS)


def _is_scenery(noun: Noun) -> bool:
    stated = {"out", "no", "on-chain", "faceup"} & set(noun.details) or noun.word == "nothing"
    placed = noun.card is not None and (noun.place is not None or "hidden" in noun.details[1:])
    placed |= noun.number == 1 and noun.place is not None and noun.place.word == "board"
    counted = noun.number is not None and pile_of(noun) is not None
    return bool(stated or placed or counted) or (
        noun.sort is Sort.PLACE and "empty" in noun.details
    )


def _drop(clause: Clause, phrase: Phrase) -> None:
    """With any "on it" that follows."""
    at = clause.phrases.index(phrase)
    following = clause.phrases[at + 1 : at + 2]
    on_it = any(p.word == "on" and (not p.noun or p.noun.sort is Sort.PRONOUN) for p in following)
    del clause.phrases[at : at + 1 + on_it]


def afterwards(t: Telling, clause: Clause) -> None:
    """Whatever the verb has left."""
    for phrase in clause.phrases:
        word, noun = phrase.word, phrase.noun
        placing = word in ("there", "beside") or (noun is not None and noun.sort is Sort.PLACE)
        if placing and not (phrase.host and t.things.is_known(phrase.host)):
            raise Unsure("it is not clear what is there")
        if noun and noun is t.means:
            raise Unsure("it does not say how that card is used")
        if t.asked and word in ("at-once", "together"):
            t.moments.add(word)
        if word in ("together", "at-once") and not t.asked:
            t.together += t.happenings
        if word == "no-combat":
            t.story.calm = True
        if _is_idle(t, clause, phrase):
            continue
        if noun and noun.word == "attack" and word == "in":
            noun = Noun(Sort.TIME, "combat")
            t.story.attacker = phrase.noun.side if phrase.noun else None
        if noun and noun.sort is Sort.TIME and word in ("in", "on", "at", "for"):
            when(t, noun)
        elif word in ("in-response", "answering"):
            in_response(t, clause, noun)
        elif word in ("now", "then", "later", "earlier", "about-to", "first"):
            order(t, word)
        elif word == "total" and t.asked and all(h.by is None for h in t.happenings):
            for happening in t.happenings:
                happening.total = True
        elif word == "again" and bool(t.deed) is not t.asked:
            for happening in t.happenings:
                happening.again = t.asked
        elif word == "before-damage" and t.asks_of_order():
            t.story.claims[0].before = Happening(Verb.DAMAGE, kind=Verb.COMBAT)
        elif word == "before-damage" and t.deed:
            t.story.showdown = True
        elif word == "there" and phrase.host and not (t.deed and t.deed.act is Act.MOVE):
            for thing in t.things.all(phrase.host):
                t.things.put(thing, Noun(Sort.PLACE, "battlefield", "the"))
        elif word == "beside" and noun and phrase.host:
            for thing in (*t.things.all(noun), *t.things.all(phrase.host)):
                t.things.put(thing, Noun(Sort.PLACE, "battlefield", "the"))
        elif word in ("at", "on") and noun and noun.word == "xp" and noun.number and not t.asked:
            present(t, noun)
        elif word == "at" and noun and phrase.host and (might := might_in(noun)):
            describe(t.things.one(phrase.host, is_unit), f"{might[0]}-might")
        elif word == "with" and noun:
            _with(t, noun, phrase.host)
        elif word == "from" and noun and noun.sort is Sort.PLACE and _sets_out(clause, phrase):
            for thing in t.things.all(phrase.host):
                t.things.put(thing, noun)
        elif word == "alone" and clause.subject and clause.subject.is_object:
            t.things.one(clause.subject, is_unit).lone = True
        elif word in ("at", "in", "on") and noun and noun.sort is Sort.PLACE and phrase.host:
            for thing in t.things.all(phrase.host):
                t.things.put(thing, noun)
        else:
            raise Unsure(f'"{word}" is not understood here')
    if clause.inner:
        raise Unsure("a part of it is not understood")


def _is_idle(t: Telling, clause: Clause, phrase: Phrase) -> bool:
    word, noun = phrase.word, phrase.noun
    match word:
        case "only":  # nothing happens that is not told
            return not t.asked and clause.verb not in ("", "be", "have")
        case "for-free":
            attaches = any(happening.what is Verb.ATTACH for happening in t.happenings)
            return not t.asked or attaches or bool(t.deed and _is_flipped(t.deed))
        case "last-turn":
            return clause.verb == "be" or _is_of_a_hidden_card(t, phrase)
        case "without" if noun:
            return noun.word in ("ganking", "repeat")
        case "for" | "from" if noun and t.asked:
            return noun.word in ("that", "this") or (word == "for" and _is_its_gift(t, noun))
        case _:
            return word in _IDLE and bool(clause.verb or clause.subject or word == "this-turn")


def _is_flipped(deed: Deed) -> bool:
    return deed.thing is not None and deed.thing.place is Place.HIDDEN and not deed.targets


def _is_its_gift(t: Telling, noun: Noun) -> bool:
    """The "+1" of "does it trigger for the +1"."""
    claim = t.happenings[-1] if t.asked and t.happenings else None
    if not (claim and claim.by and claim.what is Test.TRIGGERS and noun.determiner):
        return False
    gives = noun.word == "pump" and noun.number in texts.might_amounts(claim.by)
    return gives or (noun.word == "draw" and Verb.DRAW in texts.does(claim.by))


def _sets_out(clause: Clause, phrase: Phrase) -> bool:
    """Whether "from base" is said of the card before it, and not of another that acts on it."""
    carried = clause.verb in ("bounce", "recall", "banish", "hide", "accelerate")
    return phrase.host is not None and (carried or phrase.host is clause.subject)


def _is_of_a_hidden_card(t: Telling, phrase: Phrase) -> bool:
    host = phrase.host or t.clause.subject
    things = t.things.all(host) if host and host.is_object else []
    return bool(things) and all(thing.place is Place.HIDDEN for thing in things)


def _are_there(clause: Clause, noun: Noun) -> bool:
    return any(phrase.word == "there" and phrase.host is noun for phrase in clause.phrases)


def _follows_a_battlefield(clause: Clause, host: Noun | None) -> bool:
    places = [host.place if host else None, *(phrase.noun for phrase in clause.phrases)]
    return clause.verb == "be" or any(place and place.word == "battlefield" for place in places)


def _with(t: Telling, noun: Noun, host: Noun | None) -> None:
    if noun.word in _COSTS and t.deed and t.deed.thing:
        spell = t.things.one(host) if host and host.card else t.deed.thing
        pays_for(t, spell if t.story.deed_of(spell, Act.PLAY) else t.deed.thing, noun.word)
    elif noun.card and noun.side == THEM and _follows_a_battlefield(t.clause, host):
        raise Unsure("it may be at that battlefield too")
    elif (
        (noun.word == "unit" and noun.side == THEM and _are_there(t.clause, noun))
        or noun.sort is Sort.ABILITY
        or (noun.card and CardType.SPELL not in noun.card.facts.types)
    ):
        present(t, noun)
    else:
        raise Unsure('"with" is not understood here')
