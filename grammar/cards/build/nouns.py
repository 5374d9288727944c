"""Noun phrases about objects: determiners, pronouns and head nouns."""

from dataclasses import replace

from lark import Token

from grammar.abilities.amounts import Fold, Measure, Tally
from grammar.abilities.conditions import Compare
from grammar.abilities.facts import CardType
from grammar.abilities.filters import (
    ENEMY,
    FRIENDLY,
    YOURS,
    AbilityOf,
    Among,
    ControlledBy,
    Filter,
    Measures,
    Not,
    Provided,
    Tagged,
)
from grammar.abilities.patterns import On
from grammar.abilities.references import Every, Related, Relation, Role, Those, Top
from grammar.abilities.terms import Duration, Op, State, Verb, Zone
from grammar.cards.build import places, pointers, verbs
from grammar.cards.build.phrase import (
    How,
    Kind,
    Phrase,
    all_of,
    any_of,
    as_filter,
    as_set,
    fixed,
    together,
)
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import (
    modifier,
    name,
    noun_phrase,
    number,
    ordinal,
    phrase,
    said,
    subtrees,
)
from grammar.cards.refusal import Misreading, require
from grammar.cards.syntax import Parse
from grammar.cards.vocabulary import GEAR_NAMES
from grammar.cards.words import is_plural

_NOUNS: dict[str, tuple[Kind, tuple[Zone, ...], Filter]] = {
    "unit": (Kind.UNIT, (Zone.BOARD,), CardType.UNIT),
    "gear": (Kind.GEAR, (Zone.BOARD,), CardType.GEAR),
    "spell": (Kind.SPELL, (Zone.CHAIN,), CardType.SPELL),
    "rune": (Kind.RUNE, (Zone.RUNES,), CardType.RUNE),
    "legend": (Kind.LEGEND, (Zone.LEGEND,), CardType.LEGEND),
    "card": (Kind.CARD, (), State.CARD),
    "token": (Kind.PERMANENT, (Zone.BOARD,), State.TOKEN),
    "permanent": (Kind.PERMANENT, (Zone.BOARD,), any_of(CardType.UNIT, CardType.GEAR)),
}
_SAME_IN_PLURAL = ("gear", "equipment", "gold")
_QUANTITIES = {"just": None, "exactly": Op.EXACTLY, "at_most": Op.AT_MOST, "at_least": Op.AT_LEAST}


# Head nouns


@phrase.rule
def plain_head(scene: Scene, noun: Parse) -> Phrase:
    kind, zones, test = _NOUNS[said(noun)]
    word = str(noun.children[0])
    plural = is_plural(word) or word in _SAME_IN_PLURAL
    return Phrase(kind, zones=zones, filters=(test,), plural=plural)


@phrase.rule
def tagged_head(scene: Scene, tag: Token, noun: Parse | None) -> Phrase:
    if noun:
        return plain_head(scene, noun).also(Tagged(name(tag)))
    return Phrase(
        Kind.GEAR if name(tag) in GEAR_NAMES else Kind.UNIT,
        zones=(Zone.BOARD,),
        filters=(Tagged(name(tag)),),
        plural=is_plural(tag) or tag in _SAME_IN_PLURAL,
    )


@phrase.rule
def token_head(scene: Scene, tag: Token | None, noun: Parse, token: Parse) -> Phrase:
    head = tagged_head(scene, tag, noun) if tag else plain_head(scene, noun)
    plural = is_plural(str(token.children[0]))
    return replace(head.of_kind(Kind.PERMANENT).also(State.TOKEN), plural=plural)


@phrase.rule
def ability_head(scene: Scene, source: Parse | None, sort: Parse | None, noun: Parse) -> Phrase:
    plural = is_plural(str(noun.children[0]))
    head = Phrase(Kind.ABILITY, zones=(Zone.CHAIN,), filters=(State.ABILITY,), plural=plural)
    if sort:
        head = head.also(State.ACTIVATED if said(sort) == "activated" else Not(State.ACTIVATED))
    return head.also(AbilityOf(as_filter(plain_head(scene, source)))) if source else head


@phrase.rule
def facedown_head(scene: Scene, noun: Parse) -> Phrase:
    return Phrase(Kind.CARD, zones=(Zone.FACEDOWN,), plural=is_plural(str(noun.children[0])))


@phrase.rule
def champion_head(scene: Scene) -> Phrase:
    return Phrase(Kind.UNIT, zones=(Zone.CHAMPION,), filters=(State.CHOSEN_CHAMPION,))


@phrase.rule
def heads(scene: Scene, *trees: Parse) -> Phrase:
    *firsts, last = trees
    if not firsts:
        return phrase(scene, last)
    bare_tags = all(tree.data == "tagged_head" and not tree.children[1] for tree in firsts)
    if bare_tags and last.data == "tagged_head" and last.children[1]:  # "Cat and Dog units"
        tags = any_of(*(Tagged(name(tree.children[0])) for tree in trees))  # type: ignore[arg-type]
        return plain_head(scene, subtrees(last)[0]).also(tags)
    return merged([phrase(scene, tree) for tree in trees])


def merged(options: list[Phrase]) -> Phrase:
    """One description that fits whatever any of these does."""
    zones = tuple(dict.fromkeys(zone for option in options for zone in option.zones))
    kind, tests = Kind(0), []
    for option in options:
        kind |= option.kind
        # A unit card may also lie face down or wait on the chain, where it is not "a unit".
        alone = option.zones == zones or not {Zone.FACEDOWN} & set(zones)
        stated = option.zone_stated and option.zones != zones
        place = Among(Every(option.zones)) if stated or not alone else None
        tests.append(all_of(place, *option.filters))
    return Phrase(kind, zones=zones, filters=(any_of(*tests),), plural=options[-1].plural)


@phrase.rule
def nominal(scene: Scene, adjectives: Parse, head: Parse, modifiers: Parse | None = None) -> Phrase:
    found = phrase(scene, head)
    for tree in (*subtrees(adjectives), *(subtrees(modifiers) if modifiers else ())):
        found = modifier(scene, tree, found)
    return _apart(scene, found) if found.other else found


@phrase.rule
def short_nominal(scene: Scene, adjectives: Parse, head: Parse) -> Phrase:
    return nominal(scene, adjectives, head)


def _could_be(one: Phrase, another: Phrase) -> bool:
    ours, theirs = (
        [bool(side & set(it.filters)) for it in (one, another)]
        for side in ({FRIENDLY, YOURS}, {ENEMY})
    )
    opposed = (ours[0] and theirs[1]) or (ours[1] and theirs[0])
    return bool(one.kind & another.kind) and not opposed


def _apart(scene: Scene, found: Phrase) -> Phrase:
    """ "Another" is other than the last such thing mentioned, or else than this card."""
    if found.kind & Kind.PLACE:
        start = places.where_is(scene, scene.moving or Role.ME)
        return found.also(Not(Among(places.last_place(scene) or start)))
    rivals = [
        earlier
        for earlier in scene.mentions
        if earlier.how is How.FIXED
        and earlier.ref is not None
        and earlier.done is None
        and (earlier.chosen or not earlier.plural)
        and _could_be(earlier, found)
        and (not found.zones or not earlier.zones or set(found.zones) & set(earlier.zones))
    ]
    if not rivals:
        require(scene.sheet.kind & found.kind, "“other” has nothing to be other than")
        return found.also(Not(Among(Role.ME)))
    refs = [rival.ref for rival in rivals if rival.ref and (rival.chosen or rival is rivals[-1])]
    return found.also(Not(Among(together(*refs))))


# Determiners


@phrase.rule
def one_of(scene: Scene, tree: Parse) -> Phrase:
    return replace(phrase(scene, tree), how=How.SOME, plural=False)


def how_many(quantity: Parse) -> tuple[Op | None, int]:
    if quantity.data == "any_number":
        return Op.AT_LEAST, 0
    return _QUANTITIES[quantity.data], number(subtrees(quantity)[0])


def counted(found: Phrase, op: Op | None, count: int) -> Phrase:
    if op is None and count != 1:
        op = Op.AT_LEAST if count else Op.EXACTLY
        return replace(found, how=How.SOME, op=op, count=count, plural=True, just=True)
    plural = count != 1 or op is Op.AT_LEAST
    return replace(found, how=How.SOME, op=op, count=count, plural=plural)


@phrase.rule
def so_many(scene: Scene, quantity: Parse, tree: Parse) -> Phrase:
    return counted(phrase(scene, tree), *how_many(quantity))


def _among(whole: Phrase) -> Phrase:
    require(whole.plural and whole.how in (How.FIXED, How.ALL), "there is no group to pick from")
    if whole.how is How.ALL:
        return whole
    return Phrase(whole.kind, ref=whole.ref, zones=whole.zones, pending=whole.pending)


@phrase.rule
def so_many_of(scene: Scene, quantity: Parse, tree: Parse) -> Phrase:
    return counted(_among(phrase(scene, tree)), *how_many(quantity))


@phrase.rule
def any_number_of(scene: Scene, quantity: Parse, tree: Parse) -> Phrase:
    return so_many_of(scene, quantity, tree)


@phrase.rule
def one_of_them(scene: Scene) -> Phrase:
    return counted(_among(pointers.them(scene)), None, 1)


@phrase.rule
def one_or_both(scene: Scene) -> Phrase:
    return counted(_among(pointers.them(scene)), Op.AT_LEAST, 1)


@phrase.rule
def each_of(scene: Scene, tree: Parse) -> Phrase:
    found = phrase(scene, tree)
    require(found.plural, "“each of” needs several things")
    return found


@phrase.rule
def every(scene: Scene, tree: Parse) -> Phrase:
    found = replace(phrase(scene, tree), plural=True)
    return found.also(scene.within) if scene.within else found


@phrase.rule
def bare(scene: Scene, tree: Parse) -> Phrase:
    found = phrase(scene, tree)
    require(found.plural, f"“{found.noun}” needs “a” or “all”")
    return found


@phrase.rule
def something(scene: Scene, besides: Parse | None, modifiers: Parse) -> Phrase:
    found = Phrase(Kind.IN_PLAY, How.SOME, zones=(Zone.BOARD, Zone.RUNES, Zone.LEGEND))
    for tree in subtrees(modifiers):
        found = modifier(scene, tree, found)
    if besides and besides.children:
        return found.also(Not(as_filter(phrase(scene, subtrees(besides)[0]))))
    return _apart(scene, found) if besides else found


@phrase.rule
def owned(scene: Scene, owner: Parse, tree: Parse) -> Phrase:
    holder = noun_phrase(scene, owner, Kind.OBJECT if owner.data in ("my", "its") else Kind.PLAYER)
    found = phrase(scene, tree)
    if holder.kind != Kind.PLAYER:
        require(found.plural, "which one is not said")
        if found.kind == Kind.ABILITY:
            return found.also(AbilityOf(as_filter(holder)))
        return replace(found.of_kind(Kind.GEAR), ref=Related(Relation.ATTACHMENTS, as_set(holder)))
    found = found.also(ControlledBy(as_set(holder)))
    if found.plural:
        return found
    if found.kind == Kind.LEGEND or State.CHOSEN_CHAMPION in found.filters:
        own_legend = found.kind == Kind.LEGEND and holder.ref is Role.YOU  # rule 355.10.g
        return replace(found, how=How.SOME, targets=not own_legend)
    require(holder.ref is Role.YOU and len(found.filters) == 2, "which one is not said")
    ours = scene.recall(
        lambda it: (
            it.kind & found.kind and {FRIENDLY, YOURS} & set(it.filters) and not it.is_outcome
        )
    )
    return pointers.again(scene, ours, f"your {found.noun}")


@phrase.rule
def all_owned(scene: Scene, owner: Parse, tree: Parse) -> Phrase:
    found = owned(scene, owner, tree)
    require(found.how is How.ALL, "“all” needs several things")
    return found.also(scene.within) if scene.within else found


@phrase.rule
def yours(scene: Scene, tree: Parse) -> Phrase:
    return bare(scene, tree).also(YOURS)


@phrase.rule
def the_extreme(scene: Scene, tree: Parse, superlative: Parse, stat: Parse) -> Phrase:
    which, fold = verbs.stat(stat), verbs.fold(superlative)
    found = one_of(scene, tree).of_kind(verbs.having(which))
    require(not (found.one_place or found.one_owner), "among which of them is not said")
    op = Op.AT_LEAST if fold is Fold.HIGHEST else Op.AT_MOST
    return found.also(Measures(which, op, Measure(which, as_set(found), fold)))


@phrase.rule
def the_next(scene: Scene, tree: Parse) -> Phrase:
    return replace(phrase(scene, tree), how=How.NEXT)


@phrase.rule
def your_next(scene: Scene, tree: Parse) -> Phrase:
    return replace(phrase(scene, tree), how=How.NEXT, duration=Duration.THIS_TURN)


@phrase.rule
def your_nth(scene: Scene, nth: Parse, tree: Parse) -> Phrase:
    return replace(one_of(scene, tree), nth=ordinal(nth))


@phrase.rule
def first_each_turn(scene: Scene, tree: Parse) -> Phrase:
    found = phrase(scene, tree)
    return found.also(Provided(Compare(Tally(On(Verb.PLAY, as_filter(found))), Op.EXACTLY, 0)))


@phrase.rule
def top_cards(scene: Scene, count: Parse | None, zone: Parse) -> Phrase:
    deck, whose = places.zone(scene, zone)
    require(deck in (Zone.DECK, Zone.RUNE_DECK) and whose, "only a player's deck has a top")
    require(not places.is_anyones(zone), "whose deck is not said")
    kind = Kind.CARD if deck is Zone.DECK else Kind.RUNE
    top = Top(number(count), whose or Role.YOU, deck)
    several = number(count) > 1 or whose in (Role.OPPONENTS, Role.OTHER_PLAYERS)
    return fixed(kind, top, plural=several, zone=deck)


@phrase.rule
def the_rest(scene: Scene, verb: Parse | None = None) -> Phrase:
    if verb:
        require(scene.recall(lambda it: it.done is verbs.verb(verb)), "no such thing was done")
    if scene.shown and scene.picks:
        rest = Those(as_set(scene.shown), (Not(Among(together(*scene.picks))),))
        return replace(scene.shown, ref=rest, plural=True, done=None)
    require(scene.unpicked and not scene.shown, "“the rest” follows no choice")
    unchosen = Not(Among(together(*(slot for _, slot in scene.unpicked))))
    rests = (
        Every(pool.zones, (*pool.filters, unchosen))
        if isinstance(pool, Every)
        else Those(pool, (unchosen,))
        for pool, _ in scene.unpicked
    )
    return fixed(Kind.ANY, together(*rests), plural=True, zone=Zone.BOARD)


@phrase.rule
def whole_zone(scene: Scene, owner: Parse, *names: Parse | None) -> Phrase:
    player = noun_phrase(scene, owner, Kind.PLAYER)
    if player.how is How.SOME:  # "an opponent's hand" chooses the opponent
        player = phrase(scene, Parse("one_player", [owner]))
    zones = tuple(places.zone_named(tree) for tree in names if tree)
    return Phrase(Kind.CARD, zones=zones, filters=places.owned_by(as_set(player)), plural=True)


def shares_words(tree: Parse) -> bool:
    """A later noun with no words of its own: "enemy units and gear" is a single phrase."""
    return tree.data == "bare" and not subtrees(subtrees(tree)[0])[0].children


def _conjoined(scene: Scene, how: How, trees: tuple[Parse, ...]) -> Phrase:
    for tree in trees[1:]:
        separate = not shares_words(tree) or trees[0].data in ("me", "this")
        require(separate, "the nouns share their words", Misreading)
    parts = tuple(phrase(scene, tree).of_kind(scene.want) for tree in trees)
    kind = Kind(0)
    for part in parts:
        kind |= part.kind
    return Phrase(kind, how, zones=parts[0].zones, parts=parts, plural=how is How.AND)


@phrase.rule
def np_and(scene: Scene, *trees: Parse) -> Phrase:
    return _conjoined(scene, How.AND, trees)


@phrase.rule
def np_or(scene: Scene, *trees: Parse) -> Phrase:
    return _conjoined(scene, How.OR, trees)
