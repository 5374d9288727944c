"""The layers: every object's traits, and the abilities in force, until the game changes."""

from grammar.abilities.abilities import Ability, Keyword, Triggered
from grammar.abilities.card import Card
from grammar.abilities.passives import Modify
from grammar.abilities.references import Every
from grammar.abilities.terms import Word, Zone
from grammar.limits import MAX_LAYER_PASSES
from rules_engine.errors import Unsupported
from rules_engine.queries import changes, dependence, filters, index, references
from rules_engine.queries import traits as building
from rules_engine.queries.mentions import mentions, once_per_node
from rules_engine.state.changes import Applied
from rules_engine.state.game import Game
from rules_engine.state.objects import Gift, Live, Obj, Ongoing, Traits, View

_BOARD = Zone.BOARD


def view(game: Game) -> View:
    """Every trait and ability as it stands, worked out again only after a change."""
    if game.view is not None:
        return game.view
    objects = list(game.look_up(game.board + game.legends + game.battlefields))
    before = game.last_view
    found = _settle(game, objects, before) if before and not before.circular else None
    game.view = game.last_view = found or _settle(game, objects, None)
    if game.view is None:
        raise Unsupported("continuous effects keep switching each other on and off")
    return game.view


def traits(game: Game, obj: Obj) -> Traits:
    if obj.last is not None:
        return obj.last
    current = game.view or view(game)
    found = current.traits.get(obj.id)
    if found is not None:
        return found
    found = building.printed(obj.card)
    altered = obj.zone in current.reached or obj.id in current.gifted
    if current.settled and (found.varies or altered or (obj.item and obj.item.granted)):
        return _off_board(game, current, obj, found)
    return found


def has_copies(game: Game) -> bool:
    return (game.view or view(game)).copies


def copied_card(game: Game, obj: Obj) -> Card:
    """The copyable traits. Copy effects reach only permanents."""
    if obj.last is not None:
        return obj.last.card
    if obj.zone is _BOARD and game.ongoing and (game.view or view(game)).copies:
        return traits(game, obj).card
    return obj.card


def might(game: Game, obj: Obj) -> int:
    """Might as spells, abilities and combat see it."""
    return max(traits(game, obj).might or 0, 0)


def has_keyword(game: Game, obj: Obj, word: Word) -> bool:
    """Inactive text still counts: an attached card's, and a dependent keyword's own name."""
    found = traits(game, obj)
    abilities = (*found.card.abilities, *(held.ability for held in found.abilities))
    return word in found.keywords or any(getattr(a, "word", None) is word for a in abilities)


def keyword_abilities(game: Game, obj: Obj) -> list[Ability]:
    """Its keywords, among them those that carry text of their own, such as Deathknell."""
    abilities = (held.ability for held in traits(game, obj).abilities)
    return [
        ability
        for ability in abilities
        if isinstance(ability, Keyword)
        or (isinstance(ability, Triggered) and ability.word is Word.DEATHKNELL)
    ]


def _settle(game: Game, objects: list[Obj], guess: View | None) -> View | None:
    """Apply the layers again and again, each pass reading the last, until nothing changes.

    They start from printed traits. Where no text reads what the layers change, any start has
    the same end, and an earlier view is a `guess` that mostly needs only one pass.
    """
    printed, worn, varying = _survey(objects)
    game.view = current = _start(printed, guess)
    index.fill(game, current, objects, game.last_view)
    for _ in range(MAX_LAYER_PASSES):
        applied, built, last = _applied(game, current), printed.copy(), current
        changing = [obj for obj in objects if obj.id in applied or obj.id in varying]
        for obj in changing:
            id = obj.id
            built[id] = building.build(
                game, obj, printed[id], applied.get(id, []), worn.get(id, [])
            )
        game.view = current = View(built, changing, last.live)
        if game.ongoing:
            current.copies = any(built[obj.id].card is not obj.card for obj in changing)
        if [o for o in changing + last.changed if built[o.id].texts != last.traits[o.id].texts]:
            index.fill(game, current, objects, last)
        else:
            current.entries = last.entries
        modifiers = current.live.get(Modify, [])
        marks = dependence.marks_of(game, current)
        current.circular = dependence.is_circular(marks)
        if guess and dependence.is_circular(marks | guess.marks):
            return None
        if (current.circular or modifiers != last.live.get(Modify, [])) and built != last.traits:
            continue
        current.marks, current.gifted, current.settled = marks, applied.keys(), True
        for live in modifiers:
            if zones := dependence.zones_off_board(live.ability):
                current.reaching += (live,)
                current.reached |= zones
                current.granted |= mentions(live.ability.changes)
        return current
    return None


def _survey(objects: list[Obj]) -> tuple[dict[int, Traits], dict[int, list[Obj]], set[int]]:
    """Their printed traits, what each wears, and which can differ with no other text's help."""
    printed: dict[int, Traits] = {}
    worn: dict[int, list[Obj]] = {}
    varying: set[int] = set()
    for obj in objects:
        printed[obj.id] = found = building.printed(obj.card)
        if obj.attached_to is not None:
            worn.setdefault(obj.attached_to, []).append(obj)
            varying.update((obj.id, obj.attached_to))
        elif obj.buffs or obj.role or found.varies:
            varying.add(obj.id)
    return printed, worn, varying


def _start(printed: dict[int, Traits], guess: View | None) -> View:
    start = View(printed.copy(), [])
    if guess is not None:
        for obj in guess.changed:
            if obj.id in printed and guess.traits[obj.id].card is obj.card:
                start.traits[obj.id] = guess.traits[obj.id]
                start.changed.append(obj)
    return start


def _applied(game: Game, current: View) -> dict[int, list[Applied]]:
    applied: dict[int, list[Applied]] = {}
    for ongoing in game.ongoing:
        if ongoing.subject is not None:
            applied.setdefault(ongoing.subject, []).extend(_given(ongoing))
    for live in current.live.get(Modify, ()):
        same, entries = _is_constant(live.ability), None
        for id in references.find(game, live.frame, dependence.on_board(live.ability)):
            if entries is None or not same:
                entries = _modified(game, live, id)
            applied.setdefault(id, []).extend(entries)
    return applied


@once_per_node
def _is_constant(modify: Modify) -> bool:
    """Whether it changes every object in the same way, whatever the position."""
    return all(map(changes.is_constant, modify.changes))


def _given(ongoing: Ongoing) -> list[Applied]:
    gift = ongoing.effect
    fixed = gift.changes if isinstance(gift, Gift) else ()
    return [Applied(ongoing.stamp, one, ongoing.frame.source, False) for one in fixed]


def _modified(game: Game, live: Live[Modify], id: int) -> list[Applied]:
    frame = live.frame if _is_constant(live.ability) else live.frame.but(affected=id)
    stamp = live.ongoing.stamp if live.ongoing else game[frame.source].stamp
    return [
        Applied(stamp, fixed, frame.source, True)
        for change in live.ability.changes
        for fixed in changes.fix(game, frame, change)
    ]


def _off_board(game: Game, current: View, obj: Obj, printed: Traits) -> Traits:
    """Not cached: a card being played changes with each choice made for it."""
    # While its own traits are being worked out, filters see it as printed.
    current.traits[obj.id] = printed
    try:
        applied: list[Applied] = []
        for ongoing in game.ongoing if obj.id in current.gifted else ():
            applied += _given(ongoing) if ongoing.subject == obj.id else ()
        for live in current.reaching:
            things = live.ability.things
            reaches = isinstance(things, Every) and obj.zone in things.zones
            if reaches and filters.select(game, live.frame, [obj], things.filters):
                applied += _modified(game, live, obj.id)
        return building.build(game, obj, printed, applied, [])
    finally:
        del current.traits[obj.id]
