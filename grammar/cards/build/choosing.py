"""Turns the noun phrase of an instruction into its things, choosing them first if need be."""

from dataclasses import replace

from grammar.abilities.amounts import Amount
from grammar.abilities.effects import Bind, Choose, Group, Timing
from grammar.abilities.facts import CardType
from grammar.abilities.filters import Among, At, Not, OwnedBy
from grammar.abilities.references import Ref, Related, Relation, Role, Slot
from grammar.abilities.terms import Op, State, Verb, Zone
from grammar.cards.build.nouns import merged, shares_words
from grammar.cards.build.phrase import How, Kind, Phrase, as_filter, as_set, fixed, together
from grammar.cards.build.rewrite import contains
from grammar.cards.build.scene import Scene
from grammar.cards.build.tables import noun_phrase, phrase, subtrees
from grammar.cards.refusal import Misreading, require
from grammar.cards.syntax import Parse

_PRIVATE = frozenset({Zone.HAND, Zone.DECK, Zone.RUNE_DECK})


def things(
    scene: Scene,
    tree: Parse,
    want: Kind = Kind.OBJECT,
    *,
    on_board: bool = False,
    early: bool = False,
) -> Phrase:
    """The things that an instruction acts on. If `early`, they may be still on the chain."""
    if tree.data == "np_and":  # one at a time, since the second may speak of the first
        parts: list[Phrase] = []
        for index, part in enumerate(subtrees(tree)):
            require(not (index and shares_words(part)), "the nouns share their words", Misreading)
            parts.append(things(scene, part, want, on_board=on_board))
        return _both(scene, parts)
    found = noun_phrase(scene, tree, want, on_board=on_board)
    require(not (found.is_me and scene.replayed), "whether this comes after its play is not said")
    require(found.on_board or not on_board, "this can only be done to something on the board")
    require(not (on_board and found.pending) or early, "it is not on the board yet")
    return pick(scene, found)


@phrase.rule
def one_player(scene: Scene, tree: Parse) -> Phrase:
    return things(scene, tree, Kind.PLAYER)


def _both(scene: Scene, parts: list[Phrase]) -> Phrase:
    first, last = parts[0], parts[-1]
    if first.chosen and contains(last.filters, Related(Relation.BATTLEFIELD, as_set(first))):
        # "At the same battlefield" is also said of the first.
        for step in scene.steps or ():
            if isinstance(step, Choose) and Slot(step.slot) == first.ref:
                among = as_set(replace(first.also(At(CardType.BATTLEFIELD)), how=How.ALL, ref=None))
                scene.amend(step, replace(step, among=among))
    kind = Kind(0)
    for part in parts:
        kind |= part.kind
    ref = together(*map(as_set, parts))
    return Phrase(kind, How.FIXED, ref, first.zones, plural=True, count=len(parts))


def pick(scene: Scene, found: Phrase, *, moving: Ref | None = None) -> Phrase:
    if found.how is How.FIXED:
        if found.zone_stated and found.ref is Role.ME:
            scene.source_zone = found.zones[0]
        return found
    if found.how is How.AND:
        return _both(scene, [pick(scene, part) for part in found.parts])
    if found.how is How.OR:
        single = all(part.how is How.SOME and part.op is None for part in found.parts)
        require(single and not any(part.ref for part in found.parts), "“or” needs two choices")
        for part in found.parts:
            as_set(part)
        found = replace(merged(list(found.parts)), how=How.SOME, plural=False)
    if found.how is How.SOME:
        return choose(scene, found, moving=moving)
    return _all(scene, found)


def of_one_owner(scene: Scene, found: Phrase) -> Phrase:
    """ "The cards in an opponent's trash" are those of one opponent, who is chosen."""
    return owned_by_one(found, as_set(choose(scene, found.one_owner))) if found.one_owner else found


def owned_by_one(found: Phrase, player: Ref) -> Phrase:
    filters = (test for test in found.filters if not isinstance(test, OwnedBy))
    return replace(found, filters=(*filters, OwnedBy(player)), one_owner=None)


def _all(scene: Scene, found: Phrase) -> Phrase:
    found = of_one_owner(scene, found)
    if found.one_place:  # "all units at a battlefield" targets the battlefield (355.10.b)
        somewhere = At(as_filter(found.one_place))
        there = At(as_filter(choose(scene, found.one_place)))
        filters = tuple(there if test == somewhere else test for test in found.filters)
        found = replace(found, filters=filters)
    everything = as_set(found)
    slot = scene.slot(f"{found.noun}s")
    scene.emit(Bind(slot, everything))
    if scene.shown and found.ref == scene.shown.ref:
        scene.picks.append(Slot(slot))
    scene.mention(replace(_settled(found, Slot(slot)), chosen=False, described_as=everything))
    return replace(_settled(found, everything), chosen=False)


def _settled(found: Phrase, ref: Ref) -> Phrase:
    return Phrase(
        found.kind,
        How.FIXED,
        ref,
        found.zones,
        found.filters,
        plural=found.plural,
        count=found.count,
        one_place=found.one_place,
        chosen=True,
        pending=found.pending,
    )


def _range(found: Phrase) -> tuple[int, int | None]:
    if found.each_location:
        require((found.op, found.count) == (Op.AT_MOST, 1), "this needs “up to one”")
        return 0, None
    if found.op is Op.AT_MOST:
        return 0, found.count
    if found.op is Op.AT_LEAST and not found.just:
        return found.count, None
    return found.count, found.count


def _can_be_declined(scene: Scene, found: Phrase) -> bool:
    """Nobody can be made to find a certain sort of card where others cannot see (rule 128.6)."""
    revealed = scene.shown is not None and scene.shown.done is Verb.REVEAL
    described = any(not (test is State.CARD or isinstance(test, OwnedBy)) for test in found.filters)
    return bool(_PRIVATE & set(found.zones)) and described and not revealed and not scene.paying


def choose(
    scene: Scene,
    found: Phrase,
    *,
    moving: Ref | None = None,
    at_most: Amount | None = None,
    per_buff: bool = False,
) -> Phrase:
    require(found.ref or Zone.DECK not in found.zones, "a deck cannot be searched")
    slot = scene.slot("destination" if moving else found.noun)
    least, most = _range(found)
    group = found.group
    if found.one_place and most != 1 and not group:
        group = (Group.SAME_LOCATION,)
    if found.one_owner and most != 1:
        group = (*group, Group.SAME_CONTROLLER)
    require(most != 1 or not (group or found.total_might), "one thing is no group")
    if found.not_yet_chosen:
        found = found.also(Not(Among(Slot(slot))))
    among = as_set(replace(found, group=(), total_might=None, not_yet_chosen=False))
    chosen_before = any(Slot(earlier.slot) == found.ref for earlier in scene.choices)
    public = found.targets and not _PRIVATE & set(found.zones) and not chosen_before
    timing = Timing.RESOLUTION
    if scene.targeting and scene.actor is Role.YOU and public:
        timing = Timing.DESTINATION if moving else Timing.TARGET
    choice = Choose(
        slot,
        among,
        timing,
        least=0 if _can_be_declined(scene, found) else least,
        most=most if at_most is None else at_most,
        who=scene.actor,
        group=group,
        total_might=found.total_might,
        moving=moving,
        per_buff=per_buff,
    )
    scene.emit(choice)
    scene.choices.append(choice)
    if scene.shown and found.ref == scene.shown.ref:
        scene.picks.append(Slot(slot))
    elif found.kind & Kind.OBJECT:
        earlier = [] if scene.acted or chosen_before else scene.unpicked
        scene.unpicked, scene.acted = [*earlier, (among, Slot(slot))], False
    if found.one_place and most == 1:
        scene.mention(fixed(found.one_place.kind, Related(Relation.LOCATION, Slot(slot))))
    return scene.mention(replace(_settled(found, Slot(slot)), plural=most != 1))
