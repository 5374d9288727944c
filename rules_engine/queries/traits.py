"""One object taken through the layers: copies, traits, abilities, arithmetic."""

from collections.abc import Iterator
from dataclasses import replace

from grammar.abilities.abilities import Ability, Keyword, While
from grammar.abilities.card import Card
from grammar.abilities.changes import Grant
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb, Word, Zone
from rules_engine import keywords
from rules_engine.queries import amounts, conditions, layers
from rules_engine.queries.mentions import once_per_node
from rules_engine.state.changes import Applied, Arithmetic, Copied, CopiedText, NewBase, NewTag
from rules_engine.state.game import Game
from rules_engine.state.objects import Frame, Held, MightTerm, Obj, Traits

_CHAIN = Zone.CHAIN


@once_per_node
def printed(card: Card) -> Traits:
    """A card's traits with nothing applied and no conditional ability active."""
    facts = card.facts
    held = [Held(ability) for ability in card.abilities if not _is_variable(ability)]
    varies = len(held) < len(card.abilities)
    if CardType.RUNE in facts.types:
        held += map(Held, keywords.RUNE_ABILITIES)
    terms = () if facts.might is None else (MightTerm(facts.might, "printed"),)
    found = _traits(card, facts.tags, held, card.effect_abilities, _keywords(held), terms)
    return found._replace(varies=True) if varies else found


def own_frame(obj: Obj) -> Frame:
    """The frame of an object's own text. On the chain it has the choices made so far."""
    if obj.zone is _CHAIN and obj.item is not None:
        return obj.item.frame
    frame = obj.frame
    if frame is None or frame.you != obj.controller or frame.me != obj.id:
        frame = obj.frame = Frame(obj.controller, obj.id)
    return frame


def build(
    game: Game, obj: Obj, as_printed: Traits, applied: list[Applied], worn: list[Obj]
) -> Traits:
    extra = obj.item.granted if obj.item is not None and obj.zone is _CHAIN else ()
    if extra:
        return _build(game, obj, applied, worn, extra)
    # Most objects are the same as in the last view, so what they depend on is a key to that.
    attached = obj.attached_to is not None
    varies = as_printed.varies and not attached
    active = _switched_on(game, own_frame(obj), obj.card.abilities) if varies else ()
    if not (applied or obj.buffs or obj.role or worn or attached or (active and any(active))):
        return as_printed
    equipment = [_as_worn(game, obj, gear) for gear in worn] if worn else None
    key = (obj.card, obj.buffs, obj.role, attached, active, applied, equipment)
    kept = game.kept_traits.get(obj.id)
    if kept is None or kept[0] != key or (applied and any(map(_is_conditional, applied))):
        game.kept_traits[obj.id] = kept = (key, _build(game, obj, applied, worn, extra))
    return kept[1]


def _as_worn(game: Game, wearer: Obj, gear: Obj) -> tuple[object, ...]:
    """All that a gear's wearer depends on."""
    found = layers.traits(game, gear)
    text = found.effect_abilities
    active = text and _switched_on(game, Frame(wearer.controller, wearer.id, gear.id), text)
    return gear.id, found.card, text, active


def _switched_on(game: Game, frame: Frame, abilities: tuple[Ability, ...]) -> tuple[int, ...]:
    """The present value of each condition and each variable keyword."""
    found: tuple[int, ...] = ()
    for ability in abilities:
        if type(ability) is While:
            holds = conditions.holds(game, frame, ability.condition)
            found += (1, *_switched_on(game, frame, ability.abilities)) if holds else (0,)
        elif type(ability) is Keyword and not _plain(ability):
            found += (amounts.value(game, frame, ability.value) or 0,)
    return found


def _is_conditional(entry: Applied) -> bool:
    """Whether it brings in text whose conditions the key does not cover."""
    change = entry.change
    return type(change) is Copied or (type(change) is Grant and type(change.ability) is While)


def _build(
    game: Game, obj: Obj, applied: list[Applied], worn: list[Obj], extra: tuple[Ability, ...]
) -> Traits:
    applied = sorted(applied, key=lambda entry: entry.stamp)
    fixed = [entry.change for entry in applied]

    card = obj.card
    for change in fixed:
        if isinstance(change, Copied):
            card = change.card
    copied_text = (change.abilities for change in fixed if isinstance(change, CopiedText))
    effect_abilities = sum(copied_text, card.effect_abilities)

    tags = (*card.facts.tags, *(c.tag for c in fixed if isinstance(c, NewTag)))

    frame = own_frame(obj)
    own = card.abilities if obj.attached_to is None else ()
    held = list(_active(game, frame, (*own, *extra)))
    if CardType.RUNE in card.facts.types:
        held += map(Held, keywords.RUNE_ABILITIES)
    for gear in worn:
        text = layers.traits(game, gear).effect_abilities
        held += _active(game, frame.but(gear=gear.id), text)
    grants = [change for change in fixed if isinstance(change, Grant)]
    for grant in sorted(grants, key=lambda grant: grant.if_missing):
        word = grant.ability.word if isinstance(grant.ability, Keyword) else None
        if not (grant.if_missing and word in _keywords(held)):
            held += _active(game, frame, (grant.ability,))
    words = _keywords(held)

    terms = _might(game, obj, card, words, applied, worn)
    return _traits(card, tags, held, effect_abilities, words, terms)


def _traits(
    card: Card,
    tags: tuple[str, ...],
    held: list[Held],
    effect_abilities: tuple[Ability, ...],
    words: dict[Word, int],
    terms: tuple[MightTerm, ...],
) -> Traits:
    might = sum([term.amount for term in terms]) if terms else None
    abilities = (*held, *_keyword_triggers(words)) if words else tuple(held)
    texts = tuple([each for each in abilities if type(each.ability) is not Keyword])
    return Traits(card, tags, abilities, effect_abilities, words, might, terms, texts)


def _is_variable(ability: Ability) -> bool:
    return isinstance(ability, While) or (isinstance(ability, Keyword) and not _plain(ability))


def _plain(keyword: Keyword) -> bool:
    return isinstance(keyword.value, int)


def _active(game: Game, frame: Frame, abilities: tuple[Ability, ...]) -> Iterator[Held]:
    for ability in abilities:
        if isinstance(ability, While):
            if conditions.holds(game, frame, ability.condition):
                yield from _active(game, frame, ability.abilities)
        elif isinstance(ability, Keyword) and not _plain(ability):
            if value := amounts.value(game, frame, ability.value):
                yield Held(replace(ability, value=value), frame.gear)
        else:
            yield Held(ability, frame.gear)


def _keywords(held: list[Held]) -> dict[Word, int]:
    words: dict[Word, int] = {}
    for ability, _ in held:
        if isinstance(ability, Keyword) and isinstance(ability.value, int):
            adds_up = ability.word in keywords.SUMMED or ability.word in keywords.COUNTED
            words[ability.word] = words.get(ability.word, 0) + ability.value if adds_up else 1
    if Word.QUICK_DRAW in words:
        words[Word.REACTION] = 1
    return words


def _keyword_triggers(words: dict[Word, int]) -> list[Held]:
    return [Held(trigger) for pair in words.items() for trigger in keywords.triggers_of(*pair)]


def _might(
    game: Game,
    obj: Obj,
    card: Card,
    words: dict[Word, int],
    applied: list[Applied],
    worn: list[Obj],
) -> tuple[MightTerm, ...]:
    if card.facts.might is None:
        return ()
    terms = [MightTerm(card.facts.might, "printed")]
    for entry in applied:
        if isinstance(entry.change, NewBase):
            terms = [MightTerm(entry.change.might, "base", entry.source)]
    terms.append(MightTerm(obj.buffs, "buff"))
    if obj.role is not None:
        word = Word.ASSAULT if obj.role is Verb.ATTACK else Word.SHIELD
        terms.append(MightTerm(words.get(word, 0), word.value))
    for gear in worn:
        bonus = layers.copied_card(game, gear).facts.might_bonus or 0
        terms.append(MightTerm(bonus, "Equipment", gear.id))
    sums = [(e.change, e) for e in applied if isinstance(e.change, Arithmetic)]
    for change, entry in sorted(sums, key=lambda pair: _place_in_layer(pair[0])):
        amount = change.on(sum(term.amount for term in terms))
        terms.append(MightTerm(amount, "passive" if entry.passive else "effect", entry.source))
    return (terms[0], *(term for term in terms[1:] if term.amount))


def _place_in_layer(change: Arithmetic) -> tuple[bool, bool]:
    """Increases come before decreases, and an effect with a limit depends on those without."""
    limited = (change.minimum, change.maximum, change.floor) != (None, None, None)
    return change.amount < 0, limited
