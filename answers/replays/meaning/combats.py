"""Supply the moves and combats that a story needs but does not tell."""

from answers.replays import texts
from answers.replays.meaning.telling import Telling
from answers.replays.meaning.verbs.parts import some_unit
from answers.replays.story import (
    ME,
    NOBODY,
    Act,
    Deed,
    Happening,
    Link,
    Place,
    Story,
    Thing,
    Unsure,
)
from grammar.abilities.effects import Fight
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb


def insert_cause(story: Story, happening: Happening, deed: Deed) -> Deed:
    after = happening.after
    story.deeds.insert(story.deeds.index(after) + 1 if after in story.deeds else 0, deed)
    for later in (
        story.premises[story.premises.index(happening) :] if happening in story.premises else ()
    ):
        later.after = deed if later.after is after else later.after
    return deed


def able_deeds(story: Story, what: Verb, thing: Thing | None) -> list[Deed]:
    """The deeds whose cards could bring it about."""
    wanted = {what, Verb.DAMAGE, Verb.SHRINK} if what is Verb.KILL else {what}
    return [
        deed
        for deed in story.deeds
        if deed.thing
        and wanted & texts.does(deed.thing)
        and not (what is Verb.KILL and texts.replaces_death(deed.thing))
        and (deed.uses or texts.set_off_by(deed.thing, itself=True))
        and (thing in deed.targets or not deed.targets or deed.thing.has(Fight))
    ]


def able_causes(t: Telling, happening: Happening, what: Verb) -> list[Deed]:
    """What happens in response to a card is not that card's doing."""
    answered = happening.after if happening in t.responses else None
    answered = answered or t.things.chosen_by.get(happening.thing)
    return [deed for deed in able_deeds(t.story, what, happening.thing) if deed is not answered]


def join_fight(t: Telling, happening: Happening, unit: Thing | None) -> None:
    """Put a unit in the combat, and begin one if none is told."""
    story, roles = t.story, t.things.roles
    if unit is None or unit in roles or story.deed_of(unit, Act.MOVE):
        return
    if story.attack:
        roles[unit] = "either"
    else:
        deed = Deed(Act.MOVE, unit, to=Place.HERE, reversible=True)
        roles[unit] = "attack-ing"
        insert_cause(story, happening, deed)


def bring_to_score(t: Telling, happening: Happening) -> None:
    story, unit = t.story, happening.thing
    side = happening.side if unit is None or unit.side is None else unit.side
    side = ME if side is None else side
    if happening.what is Verb.HOLD:
        ours = t.things.known(
            lambda x: x.is_unit and x.side in (side, None) and x.place is not Place.BASE
        )
        for holder in [unit] if unit else [x for x in ours if not story.deed_of(x)]:
            holder.side, holder.place = side, holder.place or Place.HERE
        story.holder = side
        if not any(deed.act is Act.AWAIT_TURN for deed in story.deeds):
            insert_cause(story, happening, Deed(Act.AWAIT_TURN, None, side=side, link=Link.LATER))
    elif story.attack or able_deeds(story, Verb.MOVE, unit) or story.deed_of(unit, Act.PLAY):
        if story.attack:
            join_fight(t, happening, unit)
    else:
        unit = unit or some_unit(t, side)
        fights = happening.what is Verb.WIN_COMBAT
        insert_cause(story, happening, Deed(Act.MOVE, unit, to=Place.HERE, reversible=fights))
        if happening.what is Verb.WIN_COMBAT:
            t.things.roles[unit] = "attack-ing"


def duel(t: Telling, unit: Thing, foe: Thing, at: int) -> None:
    roles = t.things.roles
    if t.story.attack is None:
        defends = roles.get(unit) == "defend-ing" or roles.get(foe) == "attack-ing"
        either = not (unit in roles or foe in roles)
        unit, foe = (foe, unit) if defends else (unit, foe)
        t.story.deeds.insert(at, Deed(Act.MOVE, unit, to=Place.HERE, reversible=either))
        roles |= {unit: "attack-ing", foe: "defend-ing"}
    for each in (unit, foe):
        roles.setdefault(each, "attack-ing" if t.story.deed_of(each, Act.MOVE) else "either")


def set_up_fight(t: Telling) -> None:
    """Give the attack its defenders, or the defenders their attack."""
    story, roles = t.story, t.things.roles
    if not roles:
        return
    attackers = [unit for unit, role in roles.items() if role == "attack-ing"]
    if story.attack is None:
        raider = attackers[0] if attackers else t.things.add(Thing(CardType.UNIT, implied=True))
        roles[raider] = "attack-ing"
        story.deeds.insert(0, Deed(Act.MOVE, raider, to=Place.HERE))
    if story.holder == NOBODY:
        raise Unsure("an empty battlefield is not attacked")
