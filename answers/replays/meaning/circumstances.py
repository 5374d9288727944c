"""The phrases that any clause may have: when it happens, and what else is there."""

from answers.replays import texts
from answers.replays.language.clauses import Clause, Phrase
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.describing import describe
from answers.replays.meaning.telling import Telling, other
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.verbs.aiming import answers
from answers.replays.meaning.verbs.plays import pays_for
from answers.replays.meaning.verbs.presence import equip_or_describe, might_in, pile_of, present
from answers.replays.story import ME, THEM, Act, Deed, Happening, Link, Mood, Place, Test, Thing, Unsure
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb

_IDLE = ("this-turn", "at-once", "want", "together", "self", "back", "instead", "no-combat")
_COSTS = ("repeat", "accelerate", "additional-cost")
_AWAITED = {"my-start": ME, "their-start": THEM, "their-end": THEM}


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
    return bool(stated or placed or counted) or (noun.sort is Sort.PLACE and "empty" in noun.details)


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
        if word == "only" and not t.asked and clause.verb not in ("", "be", "have"):
            continue  # nothing happens that is not told
        if word in _IDLE and (clause.verb or clause.subject or word == "this-turn"):
            continue
        if noun and noun.word == "attack" and word == "in":
            noun = Noun(Sort.TIME, "combat")
            t.story.attacker = phrase.noun.side if phrase.noun else None
        if noun and noun.sort is Sort.TIME and word in ("in", "on", "at", "for"):
            _when(t, noun)
        elif word in ("in-response", "answering"):
            _in_response(t, clause, noun)
        elif word in ("now", "then", "later", "earlier", "about-to", "first"):
            _order(t, word)
        elif word == "total" and t.asked and all(h.by is None for h in t.happenings):
            for happening in t.happenings:
                happening.total = True
        elif word == "for" and noun and _is_its_gift(t, noun):
            continue
        elif word == "for-free" and (not (t.asked and t.deed) or _is_flipped(t.deed)):
            continue
        elif word == "again" and bool(t.deed) is not t.asked:
            for happening in t.happenings:
                happening.again = t.asked
        elif word == "before-damage" and t.asks_of_order():
            t.story.claims[0].before = Happening(Verb.DAMAGE, kind=Verb.COMBAT)
        elif word == "before-damage" and t.deed:
            t.story.showdown = True
        elif word == "last-turn" and (clause.verb == "be" or _is_of_a_hidden_card(t, phrase)):
            continue
        elif word == "there" and phrase.host and not (t.deed and t.deed.act is Act.MOVE):
            for thing in t.things.all(phrase.host):
                t.things.put(thing, Noun(Sort.PLACE, "battlefield", "the"))
        elif word == "beside" and noun and phrase.host:
            for thing in (*t.things.all(noun), *t.things.all(phrase.host)):
                t.things.put(thing, Noun(Sort.PLACE, "battlefield", "the"))
        elif word in ("for", "from") and noun and noun.word in ("that", "this") and t.asked:
            continue
        elif word in ("at", "on") and noun and noun.word == "xp" and noun.number and not t.asked:
            present(t, noun)
        elif word == "at" and noun and phrase.host and (might := might_in(noun)):
            describe(t.things.one(phrase.host, is_unit), f"{might[0]}-might")
        elif word == "with" and noun:
            _with(t, noun, phrase.host)
        elif word == "without" and noun and noun.word in ("ganking", "repeat"):
            continue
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


def _when(t: Telling, noun: Noun) -> None:
    story = t.story
    if set(noun.details) - {"same", "own"}:
        raise Unsure("that time is not understood")
    if noun.word in ("turn", "main-phase"):
        if None not in (noun.side, story.turn) and story.turn != noun.side and not t.deed:
            _wait(t, Act.AWAIT_TURN, noun.side)
        elif noun.side is None or story.turn not in (None, noun.side):
            raise Unsure("it is not clear whose turn it is")
        elif any(deed.act is Act.AWAIT_TURN for deed in story.deeds):
            raise Unsure("it is not clear in whose turn it happens")
        else:
            story.turn = noun.side
    elif noun.word in ("showdown", "combat", "fight"):
        harms = (Verb.KILL, Verb.DAMAGE, Test.LOST, Test.SAVED, Test.SURVIVES, Test.DEALS)
        by_combat = [h for h in t.happenings if h.what in harms and not h.by and not t.deed]
        for happening in by_combat if noun.word != "showdown" else ():
            happening.kind = Verb.COMBAT
            if not t.asked:
                t.settled(Link.LATER)
        t.before_damage += by_combat if noun.word == "showdown" else []
        story.showdown |= not by_combat
    elif noun.side == THEM and noun.word == "my-start":  # "my opponent's next turn"
        _when(t, Noun(Sort.TIME, "their-start"))
    elif t.deed and t.deed.uses:
        raise Unsure("a play at that time cannot be set up")
    elif any(deed.thing is None and deed.side == _AWAITED.get(noun.word) for deed in story.deeds):
        return
    else:
        act = Act.END_TURN if noun.word.endswith("-end") else Act.AWAIT_TURN
        _wait(t, act, _AWAITED.get(noun.word))


def _wait(t: Telling, act: Act, side: int | None) -> None:
    for happening in t.happenings if t.asked else ():
        happening.timed = True
    t.earlier_than = None
    t.waits_from_a_told_turn = t.story.turn is not None and bool(t.story.deeds)
    deed = t.do(act, None, side)
    deed.asked, deed.link = False, Link.LATER


def _in_response(t: Telling, clause: Clause, noun: Noun | None) -> None:
    deed = t.deed or _deed_of_the_means(t)
    if deed is None:
        if t.asked or not t.happenings:
            raise Unsure("it is not clear what is done in response")
        t.responses += t.happenings
        if noun and noun.sort is Sort.ABILITY:
            t.answering |= dict.fromkeys(t.happenings, t.ability(noun)[0])
        elif noun:
            _befalls_its_target(t, t.things.one(noun))
        return
    deed.link = Link.RESPONSE
    if noun:
        answers(t, deed, noun)
    elif inner := clause.inner:
        clause.inner = None
        t.read(inner, earlier_than=deed)


def _deed_of_the_means(t: Telling) -> Deed | None:
    """ "Can X bounce it in response" asks first whether X can be used then."""
    means = {happening.by for happening in t.happenings}
    card = means.pop() if len(means) == 1 and t.asked and t.story.mood is Mood.CAN else None
    if card is None or t.story.deed_of(card) or not texts.has_ability(card) or texts.triggers(card):
        return None
    t.deed = t.use(card, ME)
    t.deed.reaches += [happening.thing for happening in t.happenings if happening.thing]
    return t.deed


def _befalls_its_target(t: Telling, spell: Thing) -> None:
    """ "They kill my unit in response to Discipline"."""
    units = [happening.thing for happening in t.happenings if happening.thing]
    if spell.kind is not CardType.SPELL or t.story.deeds or t.actor is None or len(units) != 1:
        raise Unsure("it is not clear what is answered")
    if not texts.chooses(spell, units[0]):
        raise Unsure("it is not clear what is answered")
    deed = t.use(spell, other(t.actor))
    deed.targets, t.deed = units, None
    t.happenings[0].after = deed


def _order(t: Telling, word: str) -> None:
    link = Link.LATER if word == "later" else Link.AFTER
    repeated = t.deed and t.deed.using and t.asked and word in ("then", "later")
    untimed = word in ("then", "later") and t.has_asked and not (t.asked or t.first_asked)
    if repeated or untimed or (word in ("then", "later", "now") and t.earlier_than):
        raise Unsure("it is not clear what comes first")
    if word == "about-to":
        t.link = Link.RESPONSE
        t.threats += t.happenings
    elif word == "first" and t.asked and not t.deed:
        raise Unsure("it asks in which order things happen")
    elif word in ("earlier", "first"):
        t.earlier += filter(None, [t.deed])
        t.settled()
    elif t.deed and t.deed.link is Link.RESPONSE and word != "now":
        raise Unsure("a response is not made later")
    elif word == "then" and t.asked and not (_anything_told(t) or t.earlier_than):
        raise Unsure("it does not say what comes before")
    elif t.deed and t.deed.link is not Link.RESPONSE:
        t.deed.link = link


def _anything_told(t: Telling) -> bool:
    return bool(t.story.premises) or any(deed is not t.deed and (t.deed or not deed.asked) for deed in t.story.deeds)


def _are_there(clause: Clause, noun: Noun) -> bool:
    return any(phrase.word == "there" and phrase.host is noun for phrase in clause.phrases)


def _with(t: Telling, noun: Noun, host: Noun | None) -> None:
    if noun.word in _COSTS and t.deed and t.deed.thing:
        spell = t.things.one(host) if host and host.card else t.deed.thing
        pays_for(t, spell if t.story.deed_of(spell, Act.PLAY) else t.deed.thing, noun.word)
    elif noun.word == "unit" and noun.side == THEM and _are_there(t.clause, noun):
        present(t, noun)
    elif noun.sort is Sort.ABILITY or (noun.card and CardType.SPELL not in noun.card.facts.types):
        present(t, noun)
    else:
        raise Unsure('"with" is not understood here')
