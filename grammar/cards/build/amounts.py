"""Amounts, comparisons, resources and "for each"."""

from dataclasses import replace

from lark import Token

from grammar.abilities.amounts import Amount, Count, Fold, Measure, Product, Sum, TagsAmong, Tally
from grammar.abilities.costs import Cost, Pip, Power
from grammar.abilities.facts import DOMAIN_SYMBOLS
from grammar.abilities.filters import IS_YOU
from grammar.abilities.patterns import On
from grammar.abilities.references import Role
from grammar.abilities.terms import Op, Stat, Verb
from grammar.cards.build import verbs
from grammar.cards.build.choosing import of_one_owner, pick
from grammar.cards.build.phrase import How, Kind, Phrase, as_filter, as_set
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import amount, name, noun_phrase, number, phrase, said, subtrees
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.cards.syntax import Parse

_OPS = {
    **dict.fromkeys(("no more than", "at most", "less", "fewer"), Op.AT_MOST),
    **dict.fromkeys(("no less than", "at least", "more", "greater"), Op.AT_LEAST),
    **dict.fromkeys(("more than", "greater than"), Op.MORE),
    **dict.fromkeys(("exactly", "equal to"), Op.EXACTLY),
    "less than": Op.LESS,
}


def power(symbol: str) -> Power:
    letter = symbol[1].upper()
    return DOMAIN_SYMBOLS.get(letter) or (Pip.ANY if letter == "A" else Pip.OWN)


def resources(tree: Parse) -> Cost:
    symbols = [word for word in tree.children if isinstance(word, Token)]
    return Cost(
        sum(number(word) for word in symbols if word.type == "ENERGY_SYMBOL"),
        tuple(power(word) for word in symbols if word.type == "POWER_SYMBOL"),
    )


def times(factor: Amount, scene: Scene, per: Parse | None) -> Amount:
    """The amount, multiplied by a "for each" if there is one."""
    if per is None:
        return factor
    with scene.aside():
        return product(factor, amount(scene, per))


def product(factor: Amount, by: Amount) -> Amount:
    if not isinstance(factor, int):
        raise Refusal("two worked-out amounts cannot be multiplied")
    return factor * by if isinstance(by, int) else by if factor == 1 else Product(factor, by)


def raw_bound(scene: Scene, tree: Parse) -> tuple[Op, Amount | Cost]:
    parts = subtrees(tree)
    op = Op.EXACTLY
    if tree.data != "bound_exactly":
        op = _OPS[said(parts.pop(0 if tree.data == "bound_before" else 1))]
    (limit,) = parts
    if limit.data == "resources":
        return op, resources(limit)
    with scene.aside():
        return op, number(limit) if limit.data == "number" else amount(scene, limit)


def bound(scene: Scene, tree: Parse, stat: Stat | None = None) -> tuple[Op, Amount]:
    """A comparison. Symbols are accepted only where the stat is that resource."""
    op, limit = raw_bound(scene, tree)
    if not isinstance(limit, Cost):
        return op, limit
    if stat is Stat.POWER_COST and not limit.energy and set(limit.power) == {Pip.ANY}:
        return op, len(limit.power)
    require(stat is Stat.ENERGY_COST and not limit.power, "these symbols do not measure that")
    return op, limit.energy


def tags(tree: Parse) -> tuple[str, ...]:
    return tuple(name(word) for word in tree.children if isinstance(word, Token))


def group(scene: Scene, tree: Parse, want: Kind = Kind.OBJECT) -> Phrase:
    """A phrase for a whole set, with no choice in it."""
    with scene.using(each=None):
        found = of_one_owner(scene, noun_phrase(scene, tree, want))
    parts = found.parts or (found,)
    require(all(part.how in (How.ALL, How.FIXED) for part in parts), "which ones is not said")
    require(not any(part.one_place and part.how is How.ALL for part in parts), "where is not said")
    return found


@amount.rule
def constant(scene: Scene, value: Parse) -> Amount:
    return number(value)


@amount.rule
def that_much(scene: Scene) -> Amount:
    """Also "that many": how many things were last acted on, or else the amount spoken of."""
    done = scene.recall(lambda it: it.done and it.done is not Verb.DAMAGE)
    if done and done.plural:
        require(scene.quantity is None, "“that much” could mean two amounts")
        return _how_many(done)
    several = scene.recall(lambda it: it.ref is Role.EVENT_OBJECT and it.plural)
    if several and scene.quantity is None:
        return Count(Role.EVENT_OBJECT)
    if scene.quantity is None:
        raise Refusal("nothing that “that much” or “that many” could count comes before it")
    return scene.quantity


@amount.rule
def twice(scene: Scene, tree: Parse) -> Amount:
    require(tree.data != "plus", "the number is added last", Misreading)
    return product(2, amount(scene, tree))


@amount.rule
def plus(scene: Scene, tree: Parse, more: Parse) -> Amount:
    return Sum((amount(scene, tree), number(more)))


@amount.rule
def stat_of_owner(scene: Scene, owner: Parse, stat: Parse) -> Amount:
    which = verbs.stat(stat)
    holder = noun_phrase(scene, owner, verbs.having(which))
    require(not holder.plural, "several things have no single value")
    if owner.data == "its" and holder.ref == scene.recipient:
        rival = scene.recall(
            lambda it: (
                it.ref != holder.ref
                and it.kind & verbs.having(which)
                and not (it.silent or it.plural)
            )
        )
        require(not rival, "“its” could mean two things")
    return Measure(which, as_set(pick(scene, holder)))


@amount.rule
def stat_of(scene: Scene, stat: Parse, holder: Parse) -> Amount:
    return stat_of_owner(scene, holder, stat)


@amount.rule
def number_of(scene: Scene, nominal: Parse) -> Amount:
    return Count(as_set(of_one_owner(scene, phrase(scene, nominal))))


@amount.rule
def count_of(scene: Scene, things: Parse) -> Amount:
    return Count(as_set(group(scene, things)))


def _folded(scene: Scene, stat: Parse, things: Parse, fold: Fold) -> Amount:
    which = verbs.stat(stat)
    return Measure(which, as_set(group(scene, things, verbs.having(which))), fold)


@amount.rule
def extreme(scene: Scene, superlative: Parse, stat: Parse, things: Parse) -> Amount:
    return _folded(scene, stat, things, verbs.fold(superlative))


@amount.rule
def total_of_owner(scene: Scene, owner: Parse, stat: Parse) -> Amount:
    return total(scene, stat, owner)


@amount.rule
def total(scene: Scene, stat: Parse, things: Parse) -> Amount:
    return _folded(scene, stat, things, Fold.TOTAL)


@amount.rule
def damage_on(scene: Scene, unit: Parse) -> Amount:
    return Measure(Stat.DAMAGE, as_set(noun_phrase(scene, unit, Kind.UNIT)))


@amount.rule
def tags_among(scene: Scene, things: Parse, listed: Parse) -> Amount:
    scene.sheet.tags = tags(listed)
    return TagsAmong(as_set(group(scene, things)), tags(listed))


def _count_done(scene: Scene, verb: Verb) -> Amount:
    done = scene.all_done(verb)
    if done is None:
        raise Refusal("nothing of the kind was done before")
    return _how_many(done)


def _how_many(done: Phrase) -> Count:
    return Count(as_set(done), repeats=done.done is Verb.SPEND_BUFF)


@amount.rule
def opponents(scene: Scene) -> Amount:
    return Count(Role.OPPONENTS)


@amount.rule
def count_done(scene: Scene, participle: Parse, head: Parse | None = None) -> Amount:
    count = _count_done(scene, verbs.verb(participle))
    if head and isinstance(count, Count):
        return Count(as_set(replace(phrase(scene, head), ref=count.things)))
    return count


@amount.rule
def buffs_spent(scene: Scene) -> Amount:
    return _count_done(scene, Verb.SPEND_BUFF)


@amount.rule
def count_this_turn(scene: Scene, nominal: Parse, player: Parse, deed: Parse) -> Amount:
    who = as_filter(noun_phrase(scene, player, Kind.PLAYER))
    return Tally(On(verbs.verb(deed), as_filter(phrase(scene, nominal)), who))


@amount.rule
def points_scored(scene: Scene, scoring: Parse) -> Amount:
    return Tally(On(Verb.GAIN_POINTS, who=IS_YOU, causes=verbs.scoring(scoring)), total=True)


@amount.rule
def points_of(scene: Scene, player: Parse) -> Amount:
    whose = noun_phrase(scene, player, Kind.PLAYER)
    require(whose.how is How.FIXED, "which player is not said")
    return Measure(Stat.POINTS, as_set(whose))


@amount.rule
def times_empowered(scene: Scene, thing: Parse) -> Amount:
    return Measure(Stat.EMPOWERED, as_set(noun_phrase(scene, thing, Kind.IN_PLAY)))


@amount.rule
def cost_paid_for(scene: Scene, resource: Parse, card: Parse) -> Amount:
    stat = verbs.stat(resource)
    return Measure(stat, as_set(noun_phrase(scene, card, Kind.CARD)), Fold.TOTAL)
