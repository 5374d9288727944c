"""Clauses about what one card gives: Might, a keyword, or something for a player."""

from answers.replays import texts
from answers.replays.language import vocabulary as v
from answers.replays.language.clauses import Clause
from answers.replays.language.nouns import Noun, Sort
from answers.replays.meaning.telling import Telling, take_noun, verb
from answers.replays.meaning.things import is_unit
from answers.replays.meaning.verbs.fights import attack
from answers.replays.meaning.verbs.parts import IT, befall, only_noun, sort_out
from answers.replays.story import ME, THEM, Happening, Test, Thing, Unsure, only
from grammar.abilities.changes import Might
from grammar.abilities.facts import CardType
from grammar.abilities.passives import Bonus
from grammar.abilities.terms import Verb, Word
from rules_engine.state.events import Note


@verb("give")
def _gives(t: Telling, clause: Clause) -> None:
    gift = _the_gift(clause.objects)
    takers = [noun for noun in clause.objects if noun is not gift]
    takers += filter(None, [take_noun(clause, "to") or take_noun(clause, "to", sort=Sort.PLAYER)])
    named = gift.of.card if gift.of else None
    for_a_unit = named is None or (CardType.UNIT in named.facts.types and t.actor is None)
    if gift.of and for_a_unit and not takers:  # "give my unit Might" is no possessive
        takers, gift.of = [gift.of], None
    if takers[1:]:
        raise Unsure("it is not clear who is given it")
    player = t.player(takers[0]) if takers else None
    clause.objects = takers
    if player is None and gift.word in ("pump", "shrink", "might"):
        clause.objects = [*(takers or [_someone(t)]), gift]
        t.verbs["pump"](t, clause)
    elif player is None and gift.sort is Sort.KEYWORD:
        clause.objects = takers or [_someone(t)]
        keyword(t, clause, gift)
    elif takers and player is None and gift.word == "buff" and not gift.details:
        clause.verb = "buff"
        t.verbs["buff"](t, clause)
    elif takers and player is None:
        raise Unsure("it is not clear what is given")
    else:
        _to_a_player(t, clause, gift, player)


def _the_gift(nouns: list[Noun]) -> Noun:
    last = nouns[-1] if nouns else None
    if last is None or last.sort is Sort.PLAYER:
        raise Unsure("it is not clear what is given")
    if last.is_object and last.word not in (*v.TOKENS, "card"):
        raise Unsure("it is not clear what is given")
    return last


def _someone(t: Telling) -> Noun:
    """Who gets what is given, if it does not say."""
    giver = t.clause.subject.card if t.clause.subject else None
    is_a_unit = giver is not None and CardType.UNIT in giver.facts.types
    if t.story.units or is_a_unit:
        return Noun(Sort.PRONOUN, IT)
    someone = Noun(Sort.THING, "unit", "a")
    t.unnamed = t.things.one(someone)
    return someone


def _to_a_player(t: Telling, clause: Clause, gift: Noun, player: int | None) -> None:
    source = t.source(clause.subject, lambda thing: thing.card)
    if not t.asked or (source is None and t.actor is not None):
        raise Unsure("it is not clear what is given")
    if player is None and source and source.side is None:
        source.side = ME
    t.actor = player if player is not None else source.side if source else ME
    clause.subject, clause.objects, clause.verb = None, [gift], "get"
    t.verbs["get"](t, clause)
    for happening in t.happenings:
        if source is None or happening.by is source:
            continue
        able = not isinstance(happening.what, Verb) or happening.what in texts.does(source)
        if happening.by or not (able or t.story.deed_of(source)):
            raise Unsure("the card gives no such thing")
        happening.by = source if able else None


def keyword(t: Telling, clause: Clause, gift: Noun) -> None:
    """The objects of the clause are given a keyword by its subject."""
    word = Word(gift.word.title())
    agent, units = sort_out(t, clause, lambda thing: thing.has(word))
    if agent is None or not agent.has(word) or gift.number or gift.others:
        raise Unsure("it is not clear what gives it")
    if not t.asked:
        befall(t, Note.GIVE, units, agent)
        return
    prompt = agent.kind is CardType.SPELL or texts.is_static(agent)
    if not prompt or any(texts.has_keyword(unit, word) for unit in units):
        raise Unsure("it is not clear where the keyword would come from")
    befall(t, word, units, agent)


def counts_now(t: Telling, noun: Noun) -> None:
    """Whether a unit's Assault or Shield adds to its Might."""
    word = Word(noun.word.title())
    givers = t.things.known(lambda thing: thing.has(word) or texts.has_keyword(thing, word))
    giver = only(givers)
    deed = t.story.deed_of(giver) if not giver.is_unit else None
    unit = giver if giver.is_unit else giver.wearer or only(deed.targets if deed else [])
    owner = t.things.one(noun.of, is_unit) if noun.of else unit
    if owner is not unit or noun.number or noun.others or giver.has(Might):
        raise Unsure("it is not clear whose keyword is meant")
    t.happen(Happening(Test.GAINS, unit, by=giver, amount=1, exact=False))


@verb("add-to")
def _adds_damage(t: Telling, clause: Clause) -> None:
    """ "Does X add 1 to Y", of a card that gives Bonus Damage."""
    source, noun = t.things.one(clause.subject), only_noun(clause.objects)
    if not (t.asked and source.has(Bonus) and texts.is_static(source)) or t.story.deeds:
        raise Unsure("it is not clear what is added")
    amount = take_noun(clause, "by", sort=Sort.NUMBER)
    claim = Happening(Test.BONUS, by=source, amount=amount.number if amount else None)
    source.side = ME if source.side is None else source.side
    source.bystander = True
    if noun.word == "combat-damage" and not (noun.of or noun.details):
        claim.kind, t.asked = Verb.COMBAT, False
        ours, theirs = (t.things.add(Thing(CardType.UNIT, side=s, might=3)) for s in (ME, THEM))
        attack(t, [ours], [theirs])
        t.asked = True
    else:
        if noun.word == "damage":
            noun = noun.of or take_noun(clause, "from", "off") or noun
        spell = t.things.one(noun)
        if spell.kind is not CardType.SPELL or Verb.DAMAGE not in texts.does(spell):
            raise Unsure("it is not clear what deals the damage")
        t.use(spell, source.side).asked = False
    t.happen(claim)
