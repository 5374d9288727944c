"""Noun phrases about players, places and zones."""

from grammar.abilities.effects import Bind
from grammar.abilities.facts import CardType
from grammar.abilities.filters import Filter, Not, OwnedBy, PlayedFrom
from grammar.abilities.references import Ref, Related, Relation, Role, Slot, Together
from grammar.abilities.terms import State, Zone
from grammar.cards.build.phrase import OWN_BASE, PILES, How, Kind, Phrase, as_set, fixed, together
from grammar.cards.build.rewrite import contains
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import noun_phrase, phrase, said, subtrees
from grammar.cards.refusal import Refusal, require
from grammar.cards.syntax import Parse
from grammar.cards.words import is_plural

_ZONES = {
    "hand": Zone.HAND,
    "trash": Zone.TRASH,
    "deck": Zone.DECK,
    "main deck": Zone.DECK,
    "rune deck": Zone.RUNE_DECK,
    "champion zone": Zone.CHAMPION,
}
_PLACES = {"battlefield": Kind.BATTLEFIELD, "base": Kind.BASE, "location": Kind.PLACE}

# Players


@phrase.rule
def you(scene: Scene) -> Phrase:
    return fixed(Kind.PLAYER, Role.YOU)


@phrase.rule
def that_player(scene: Scene) -> Phrase:
    found = scene.recall(lambda it: it.kind == Kind.PLAYER)
    if found is None:
        raise Refusal("no player that “they” could mean comes before it")
    return found


@phrase.rule
def a_player(scene: Scene) -> Phrase:
    return Phrase(Kind.PLAYER, How.SOME, Role.EVERYONE)


@phrase.rule
def an_opponent(scene: Scene) -> Phrase:
    return Phrase(Kind.PLAYER, How.SOME, Role.OPPONENTS)


def _each(players: Ref) -> Phrase:
    return Phrase(Kind.PLAYER, How.ALL, players, plural=True)


@phrase.rule
def each_player(scene: Scene) -> Phrase:
    return _each(Role.EVERYONE)


@phrase.rule
def each_other_player(scene: Scene) -> Phrase:
    return _each(Role.OTHER_PLAYERS)


@phrase.rule
def each_opponent(scene: Scene) -> Phrase:
    return _each(Role.OPPONENTS)


@phrase.rule
def your_team(scene: Scene) -> Phrase:
    return Phrase(Kind.PLAYER, How.SOME, Role.TEAM)


def _player_of(scene: Scene, relation: Relation, owner: Parse) -> Phrase:
    thing = noun_phrase(scene, owner, Kind.OBJECT | Kind.PLACE)
    require(thing.how is How.FIXED, "whose is not said")
    player = Related(relation, as_set(thing))
    return scene.mention(fixed(Kind.PLAYER, player, plural=thing.plural))


@phrase.rule
def controller(scene: Scene, owner: Parse) -> Phrase:
    # Nobody controls a card in a pile, so a pronoun looks at those last.
    scene.mentions.sort(key=lambda it: not (it.zones and PILES.issuperset(it.zones)))
    if scene.events and scene.mentions and scene.mentions[-1].ref is Role.EVENT_OBJECT:
        scene.mentions.sort(key=lambda it: it.ref is Role.EVENT_SOURCE)  # the sentence's subject
    return _player_of(scene, Relation.CONTROLLER, owner)


@phrase.rule
def its_owner(scene: Scene, owner: Parse) -> Phrase:
    return _player_of(scene, Relation.OWNER, owner)


@phrase.rule
def attacker(scene: Scene) -> Phrase:
    return scene.mention(fixed(Kind.PLAYER, Role.ATTACKER))


@phrase.rule
def defender(scene: Scene) -> Phrase:
    return scene.mention(fixed(Kind.PLAYER, Role.DEFENDER))


@phrase.rule
def both_players(scene: Scene, *trees: Parse) -> Phrase:
    players = [phrase(scene, tree) for tree in trees]
    require(all(player.how is not How.SOME for player in players), "which player is not said")
    return _each(together(*map(as_set, players)))


@phrase.rule
def both_sides(scene: Scene) -> Phrase:
    return _each(Together((Role.ATTACKER, Role.DEFENDER)))


# Places


@phrase.rule
def place_head(scene: Scene, noun: Parse) -> Phrase:
    kind, plural = _PLACES[said(noun)], is_plural(str(noun.children[0]))
    if kind == Kind.PLACE:
        return Phrase(kind, zones=(Zone.BATTLEFIELDS, Zone.BASES), plural=plural)
    if kind == Kind.BASE:
        return Phrase(kind, zones=(Zone.BASES,), filters=(State.BASE,), plural=plural)
    return Phrase(kind, zones=(Zone.BATTLEFIELDS,), filters=(CardType.BATTLEFIELD,), plural=plural)


@phrase.rule
def bare_places(scene: Scene, tree: Parse) -> Phrase:
    found = phrase(scene, tree)
    require(found.plural, f"“{found.noun}” needs “a” or “all”")
    return found


@phrase.rule
def here(scene: Scene) -> Phrase:
    require(scene.sheet.kind & (Kind.PERMANENT | Kind.BATTLEFIELD), "this card has no “here”")
    return scene.mention(fixed(Kind.PLACE, scene.here))


@phrase.rule
def own_base(scene: Scene) -> Phrase:
    return fixed(Kind.BASE, OWN_BASE)


def where_is(scene: Scene, thing: Ref, kind: Kind = Kind.PLACE) -> Ref:
    if kind == Kind.BATTLEFIELD:
        return Related(Relation.BATTLEFIELD, thing)
    return scene.here if thing is Role.ME else Related(Relation.LOCATION, thing)


def last_place(scene: Scene, kind: Kind = Kind.PLACE) -> Ref | None:
    """The last place mentioned or, failing that, where the last object mentioned is."""
    # Nothing moves to where it is.
    known = [it for it in scene.mentions if not (scene.moving and contains(it.ref, scene.moving))]
    named = [it for it in known if it.kind & kind and it.kind in Kind.PLACE and not it.silent]
    if named:
        return named[-1].ref
    objects = [it for it in known if it.kind & Kind.PERMANENT and Zone.BOARD in it.zones]
    objects = [it for it in objects if not it.is_outcome] or objects
    found = objects[-1] if objects else None
    return where_is(scene, as_set(found), kind) if found and not found.plural else None


def remember_where(scene: Scene, movers: Ref) -> None:
    """Once they have left, "that battlefield" is still the one that they were at."""
    for relation in (Relation.LOCATION, Relation.BATTLEFIELD):
        place = Related(relation, movers)
        if any(found.ref == place for found in scene.mentions):
            slot = scene.slot("origin")
            scene.emit(Bind(slot, place))
            scene.note(place, ref=Slot(slot))


def _known_place(scene: Scene, kind: Kind) -> Phrase:
    ref = last_place(scene, kind)
    if ref is None:
        raise Refusal("no place that “there” could mean comes before it")
    return scene.mention(fixed(kind, ref))


@phrase.rule
def there(scene: Scene) -> Phrase:
    return _known_place(scene, Kind.PLACE)


@phrase.rule
def that_place(scene: Scene, noun: Parse) -> Phrase:
    require(said(noun) != "base", "whose base is not said")
    return _known_place(scene, _PLACES[said(noun)])


@phrase.rule
def same_place(scene: Scene, noun: Parse, thing: Parse | None) -> Phrase:
    return place_of(scene, thing, noun) if thing else that_place(scene, noun)


@phrase.rule
def this_battlefield(scene: Scene) -> Phrase:
    if scene.sheet.kind != Kind.BATTLEFIELD:
        if scored := scene.recall(lambda it: it.kind == Kind.BATTLEFIELD and not it.chosen):
            return scored  # the trigger's battlefield, by rule 359.3.f.3.b
        return fixed(Kind.BATTLEFIELD, Related(Relation.BATTLEFIELD, Role.ME))
    return here(scene)


@phrase.rule
def place_of(scene: Scene, owner: Parse, noun: Parse) -> Phrase:
    kind = _PLACES[said(noun)]
    if kind == Kind.BASE and owner.data in ("its", "their"):
        return own_base(scene)
    # Nothing moves to where it is, so "its battlefield" is then another's.
    movers = [] if kind == Kind.BASE else [it for it in scene.mentions if it.ref == scene.moving]
    with scene.using(mentions=[it for it in scene.mentions if it not in movers]):
        holder = noun_phrase(scene, owner, Kind.PERMANENT | Kind.PLAYER)
    if owner.data not in ("my", "you"):
        scene.mention(holder)
    require(holder.how is How.FIXED, "whose is not said")
    if kind == Kind.BASE:
        return scene.mention(fixed(kind, Related(Relation.BASE, as_set(holder))))
    require(holder.kind != Kind.PLAYER and not holder.plural, "which place is not said")
    return scene.mention(fixed(kind, where_is(scene, as_set(holder), kind)))


@phrase.rule
def the_place_of(scene: Scene, noun: Parse, thing: Parse) -> Phrase:
    return place_of(scene, thing, noun)


@phrase.rule
def its_destination(scene: Scene) -> Phrase:
    found = scene.recall(lambda it: it.kind & Kind.PLACE and it.chosen)
    if found is None:
        raise Refusal("“its destination” follows no move")
    return scene.mention(found)


# Zones


def zone_named(tree: Parse) -> Zone:
    return _ZONES[said(tree)]


def zone(scene: Scene, tree: Parse) -> tuple[Zone, Ref | None]:
    """The zone, and the players whose it is: None if it is anyone's."""
    *owner, named = [child for child in subtrees(tree) if child]
    if not owner:
        return zone_named(named), None if is_plural(str(named.children[-1])) else scene.actor
    if owner[0].data == "anyones":
        return zone_named(named), None
    players = as_set(noun_phrase(scene, owner[0], Kind.PLAYER))
    return zone_named(named), None if players is Role.EVERYONE else players


def one_owner(scene: Scene, tree: Parse) -> Phrase | None:
    """The player, not yet known, whose zone "a trash" or "an opponent's hand" is."""
    owner = subtrees(tree)[0]
    if owner and owner.data in ("a_player", "an_opponent"):
        return phrase(scene, owner)
    return a_player(scene) if owner and owner.data == "anyones" and said(owner) == "a" else None


def is_anyones(tree: Parse) -> bool:
    owner = subtrees(tree)[0]
    return bool(owner) and owner.data in ("anyones", "a_player", "an_opponent", "your_team")


def owners_zone(tree: Parse) -> Zone:
    """Where a card is put. Whoever's zone is named, a card only goes to its owner's."""
    owner, named = subtrees(tree)
    foreign = owner and owner.data in ("a_player", "an_opponent", "each_opponent", "controller")
    require(not foreign, "a card goes only to its owner's zones")
    return zone_named(named)


def owned_by(players: Ref | None) -> tuple[Filter, ...]:
    return () if players is None or players is Role.EVERYONE else (OwnedBy(players),)


def played_from(scene: Scene, origin: Parse) -> Filter:
    if origin.data == "from_facedown":
        return PlayedFrom(Zone.FACEDOWN)
    test = PlayedFrom(zone(scene, subtrees(origin)[0])[0])
    return Not(test) if origin.data == "from_elsewhere" else test
