"""Supply what kills a unit that is said to die."""

from answers.replays import texts
from answers.replays.meaning.combats import (
    able_causes,
    join_fight,
)
from answers.replays.meaning.prompting import by_a_spell, set_going
from answers.replays.meaning.telling import Telling
from answers.replays.story import (
    Act,
    Deed,
    Happening,
    Thing,
    Unsure,
)
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Verb


def endanger(t: Telling, happening: Happening, thing: Thing) -> None:
    story = t.story
    for spell in (claim.by for claim in story.claims):
        if spell and spell.kind is CardType.SPELL and Verb.KILL in texts.does(spell):
            set_going(t, Happening(Verb.KILL, by=spell), len(story.deeds))
    doers = able_causes(t, happening, Verb.KILL)
    if happening in t.past and any(deed.asked for deed in doers):
        raise Unsure("it does not say what it was in danger from")
    for deed in doers:
        deed.reaches.append(thing)
    fights = thing in t.things.roles or (story.attack and story.deed_of(thing, Act.MOVE))
    if fights and not doers and happening in t.before_damage:
        by_a_spell(t, happening, "kill")
        return
    waits = any(deed.act is Act.AWAIT_TURN for deed in story.deeds)
    if doers or fights or (texts.is_temporary(thing) and waits):
        return
    if thing.kind is CardType.GEAR and not waits and not texts.has_ability(thing):
        by_a_spell(t, happening, "kill gear")
        return
    if waits or not thing.is_unit:
        raise Unsure("it does not say what kills it")
    if story.attack:
        join_fight(t, happening, thing)
    elif massacre := _massacre(t, happening):
        assert massacre.thing is not None
        massacre.targets.append(thing)
        massacre.thing.text, massacre.thing.amount = "kill several", len(massacre.targets)
    else:
        by_a_spell(t, happening, "kill")


def _massacre(t: Telling, happening: Happening) -> Deed | None:
    """The spell that has been supplied for a death which was told as simultaneous with this."""
    others = [each.thing for each in t.together] if happening in t.together else []
    supplied = (deed for deed in t.story.deeds if deed.thing and deed.thing.implied)
    return next((deed for deed in supplied if set(deed.targets) & set(others)), None)
