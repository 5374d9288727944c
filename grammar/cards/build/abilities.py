"""A whole text box: its keywords, its activated abilities, and what switches abilities on."""

from dataclasses import replace

from grammar.abilities.abilities import Ability, Activated, Instructions, Keyword, ShowOff, While
from grammar.abilities.amounts import Count
from grammar.abilities.conditions import Compare, Condition, Fact, Is, Unless
from grammar.abilities.effects import Act, Attach, Choose
from grammar.abilities.facts import CardType
from grammar.abilities.filters import FRIENDLY, IS_ME, YOURS, Not, OwnedBy, Provided
from grammar.abilities.node import walk
from grammar.abilities.passives import ExtraCost
from grammar.abilities.references import Every, Role, Those, Together
from grammar.abilities.terms import Op, State, Verb, Word, Zone
from grammar.abilities.timing import LEVEL
from grammar.cards.build import costs, flow, gifts, verbs
from grammar.cards.build.choosing import choose
from grammar.cards.build.conditions import all_hold, negated
from grammar.cards.build.instead import instead
from grammar.cards.build.phrase import How, Kind, Phrase, as_set
from grammar.cards.build.scene import Scene, Sheet, sequence
from grammar.cards.build.tables import (
    ability,
    condition,
    noun_phrase,
    number,
    order,
    refers_back,
    subtrees,
    uses,
)
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.cards.syntax import Parse

_EMPOWERED = Is(Role.ME, State.EMPOWERED)
_WITH_EFFECTS = (
    *("activated", "trigger_ability", "deathknell", "trigger_if_at", "for_each_player"),
    *("as_played", "replacing", "replacing_once", "replacing_next", "as_it_happens"),
)
_RIDERS = ("use_only", "ability_costs", "ability_cost_reduced")


def read(sheet: Sheet) -> list[Ability]:
    """Every ability in the text box. All of a spell's instructions are one of them."""
    spell: Scene | None = None
    while sheet.lines:
        line = sheet.lines.popleft()
        tree = line.tree
        if _instructs(tree):
            require(
                sheet.kind == Kind.SPELL, "only a spell has instructions of its own", Misreading
            )
            spell = spell or Scene(sheet, [*sheet.paid], steps=[], deed=_paid(sheet))
            flow.sentence(spell, tree)
        else:
            found = _ability(sheet, tree)
            sheet.abilities.extend(found)
    if spell and spell.steps:
        require(spell.source_zone is None, "a resolving spell is on the chain")
        sheet.abilities.append(Instructions(sequence(spell.steps)))
    return sheet.abilities


def _instructs(tree: Parse) -> bool:
    return tree.data == "instruction" or (tree.data == "gated" and _instructs(subtrees(tree)[1]))


def _paid(sheet: Sheet) -> Condition | None:
    """What "if you do" means straight after an optional additional cost."""
    extras = [it for it in walk(tuple(sheet.abilities[-1:])) if isinstance(it, ExtraCost)]
    return Fact.PAID if any(extra.optional and extra.cards == IS_ME for extra in extras) else None


def _ability(sheet: Sheet, tree: Parse) -> list[Ability]:
    require(tree.data in ability.builders, "these words go on from nothing before them")
    scene = Scene(sheet)
    if refers_back(tree) and not uses(tree, *_WITH_EFFECTS):
        scene.deed = _paid(sheet)
        scene.mentions = [*sheet.paid, *filter(None, [sheet.subject])]
    return ability(scene, tree)


# Keywords


@ability.rule
def headings(scene: Scene, *trees: Parse) -> list[Ability]:
    return [found for tree in trees for found in ability(Scene(scene.sheet), tree)]


@ability.rule
def printed_keyword(scene: Scene, tree: Parse) -> list[Ability]:
    return [gifts.keyword(scene, tree)]


@ability.rule
def priced_several_ways(scene: Scene, word: Parse, *prices: Parse) -> list[Ability]:
    return [Keyword(verbs.word(word), price=costs.price(scene, price)) for price in prices]


@ability.rule
def equip(scene: Scene, tree: Parse) -> list[Ability]:
    require(scene.sheet.kind & Kind.GEAR, "only a gear can have Equip")
    price = costs.price(scene, tree)
    with scene.block() as steps:
        units = Phrase(Kind.UNIT, How.SOME, zones=(Zone.BOARD,), filters=(CardType.UNIT, YOURS))
        scene.emit(Attach(Role.ME, as_set(choose(scene, units))))
    return [_with_riders(scene, Activated(price, sequence(steps), word=Word.EQUIP))]


@ability.rule
def empower(scene: Scene, tree: Parse) -> list[Ability]:
    require(scene.sheet.kind & Kind.IN_PLAY, "this card cannot be empowered")
    found = Activated(costs.price(scene, tree), Act(Verb.EMPOWER, Role.ME), word=Word.EMPOWER)
    return [_with_riders(scene, found)]


@ability.rule
def show_off(scene: Scene, tree: Parse) -> list[Ability]:
    found = noun_phrase(scene, tree, Kind.CARD)
    require(found.how is How.SOME and not (found.zone_stated or found.ref), "this is no choice")
    pool = Together((Every((Zone.HAND,), (OwnedBy(Role.YOU),)), Every((Zone.BOARD,), (FRIENDLY,))))
    if State.CARD in found.filters:
        found = found.also(Not(State.TOKEN))
    with scene.block(targeting=False, paying=True) as steps:
        shown = choose(scene, replace(found, ref=pool))
    scene.sheet.shown_off.append(replace(shown, gone=True))
    assert isinstance(steps[0], Choose)
    return [ShowOff(steps[0])]


# Activated abilities


@ability.rule
def activated(
    scene: Scene, speed: Parse | None, cost: Parse, marks: Parse | None, tree: Parse
) -> list[Ability]:
    price = costs.price(scene, cost)
    with scene.block(deed=None) as steps:
        flow.paragraph(scene, tree)
    require(steps and scene.source_zone is None, "an activated ability works only on the board")
    labels = [*filter(None, [speed]), *(subtrees(marks) if marks else ())]
    speeds = [verbs.word(label) for label in labels if label.data == "speed"]
    require(len(speeds) < 2, "an ability has one speed")
    found = _with_riders(scene, Activated(price, sequence(steps), next(iter(speeds), None)))
    if any(label.data == "legion" for label in labels):
        return [While(Fact.LEGION, (found,), Word.LEGION)]
    return [found]


def _with_riders(scene: Scene, found: Activated) -> Activated:
    while rider := scene.sheet.take(*_RIDERS, anywhere=True):
        if rider.data == "use_only":
            for limit in subtrees(rider):
                found = _limited(Scene(scene.sheet), found, limit)
            continue
        delta, *rest = subtrees(rider)
        change = costs.cost_change(scene, IS_ME, delta)
        if rest and rest[0]:  # it applies once if the condition holds, and else no times
            holds = Provided(condition(Scene(scene.sheet), rest[0]))
            require(change.times == 1, "“for each” and “if” cannot both limit a discount")
            change = replace(change, times=Count(Those(Role.ME, (holds,))))
        found = replace(found, discounts=(*found.discounts, change))
    return found


def _limited(scene: Scene, found: Activated, limit: Parse) -> Activated:
    if limit.data == "limit_unempowered":
        return replace(found, only_if=all_hold(found.only_if, Unless(_EMPOWERED)))
    (detail,) = subtrees(limit)
    if limit.data == "limit_times":
        return replace(found, per_turn=number(detail))
    return replace(found, only_if=all_hold(found.only_if, condition(scene, detail)))


@ability.rule
def use_all_only(scene: Scene, test: Parse) -> list[Ability]:
    holding, own = condition(scene, test), scene.sheet.abilities
    require(any(isinstance(found, Activated) for found in own), "there are no such abilities")
    own[:] = [
        replace(it, only_if=all_hold(it.only_if, holding)) if isinstance(it, Activated) else it
        for it in own
    ]
    return []


# Abilities that are active only on a condition


def _gate(tree: Parse) -> tuple[Condition, Word]:
    if tree.data == "legion":
        return Fact.LEGION, Word.LEGION
    if tree.data == "level":
        return Compare(LEVEL, Op.AT_LEAST, number(tree)), Word.LEVEL
    return _EMPOWERED, Word.EMPOWERED


def _leaves(found: Ability) -> set[type]:
    if isinstance(found, While):
        return {sort for inner in found.abilities for sort in _leaves(inner)}
    return {type(found)}


def _only_while(scene: Scene, test: Condition, tree: Parse) -> tuple[Ability, ...]:
    if tree.data != "static_instead":
        require(tree.data in ability.builders, "these words go on from nothing before them")
        return tuple(ability(scene, tree))
    new, own = ability(scene, subtrees(tree)[0]), scene.sheet.abilities
    require(own and len(new) == 1 and _leaves(own[-1]) == _leaves(new[0]), "instead of what?")
    old = own[-1]
    if isinstance(old, While):
        own[-1] = replace(old, abilities=(While(negated(test), old.abilities),))
    else:
        own[-1] = While(negated(test), (old,))
    return tuple(new)


@ability.rule
def gated(scene: Scene, gate: Parse, tree: Parse) -> list[Ability]:
    test, word = _gate(gate)
    found, sheet = _only_while(scene, test, tree), scene.sheet
    # A printed paragraph is all under its keyword. Typed on one line, only one ability is.
    while not sheet.one_line and (more := sheet.peek()):
        sheet.lines.popleft()
        found += tuple(_ability(sheet, more))
    return [While(test, found, word)]


@order.rule
def _gated(scene: Scene, gate: Parse, tree: Parse) -> None:
    test, _ = _gate(gate)
    inner = subtrees(tree)[0]
    if inner.data == "just_instead":
        instead(scene, test, subtrees(inner)[0])
    else:
        flow.conditional(scene, test, lambda: flow.paragraph(scene, tree))


@ability.rule
def while_static(scene: Scene, test: Parse, tree: Parse) -> list[Ability]:
    require(test.data != "until_turn", "whose turn is not said")
    holding = condition(scene, test)
    return [While(holding, _only_while(scene, holding, tree))]


@ability.rule
def static_instead(scene: Scene, _tree: Parse) -> list[Ability]:
    raise Refusal("“instead” needs a condition")


@ability.rule
def during_showdowns_here(scene: Scene, tree: Parse) -> list[Ability]:
    here = as_set(noun_phrase(scene, Parse("here", []), Kind.PLACE))
    return [While(Is(here, State.IN_SHOWDOWN), tuple(ability(scene, tree)))]
