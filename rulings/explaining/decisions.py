"""Decisions as questions, and actions as the words on a button."""

from typing import NamedTuple, assert_never

from grammar.abilities.abilities import Activated
from grammar.abilities.terms import Zone
from grammar.wording import capitalized, listed, possessive
from rules_engine.citations import Rule
from rules_engine.queries import layers
from rules_engine.state import decisions as d
from rules_engine.state.decisions import Decision, Kind
from rules_engine.state.game import Game
from rulings.explaining.names import name_of, names_of, place_of

_ZONES = {Zone.FACEDOWN: "hidden", Zone.CHAMPION: "the Champion Zone", Zone.TRASH: "the trash"}
_THINGS = {
    Rule.FACEDOWN_LIMIT: "Which hidden card does {who} give up",
    Rule.SHOWDOWN_BEGINS: "At which battlefield does {who} begin the showdown",
    Rule.COMBAT_BEGINS: "At which battlefield does {who} begin combat",
    Rule.BURN_OUT: "Which opponent gains the point for {who}'s Burn Out",
    Rule.ADD_WHILE_PAYING: "What does {who} use to pay",
    Rule.MOVE_DESTINATION: "Which destination does {who} choose{purpose}",
}


class Question(NamedTuple):
    text: str
    labels: tuple[str, ...]  # one for each option, in the decision's order


def describe_decision(game: Game, decision: Decision) -> Question:
    labels = (_label(game, decision, option) for option in decision.options)
    return Question(f"{_question(game, decision)}?", tuple(labels))


def describe_action(game: Game, action: d.Action) -> str:
    match action:
        case d.PlayCard(card):
            zone = game[card].zone
            source = "" if zone is Zone.HAND else f" from {_ZONES.get(zone, zone.value)}"
            return f"Play {name_of(game, card)}{source}"
        case d.Activate(source_id, index):
            held = layers.traits(game, game[source_id]).abilities
            abilities = [ability for ability, _ in held if isinstance(ability, Activated)]
            word = abilities[index].word if index < len(abilities) else None
            which = f"ability {index + 1}" if len(abilities) > 1 else "ability"
            owner = possessive(name_of(game, source_id, short=True))
            return f"Use {owner} {f'{word} ability' if word else which}"
        case d.Hide(card, battlefield):
            return f"Hide {name_of(game, card)} at {name_of(game, battlefield)}"
        case d.StandardMove(to):
            return f"Move to {place_of(game, to, game.priority)}"
        case d.Pass():
            return "Pass priority" if game.chain else "Pass focus"
        case d.EndTurn():
            return "End the turn"
        case d.Invite(teammate):
            return f"Invite {name_of(game, teammate)} to act"
        case _:
            assert_never(action)


def _question(game: Game, decision: Decision) -> str:
    who = name_of(game, decision.player)
    # A card that is still being planned is not always among the game's objects.
    source = name_of(game, decision.source) if decision.source in game.objects else None
    purpose = f" for {source}" if source else ""
    subject = name_of(game, decision.subject)
    picked = listed(names_of(game, decision.picked))
    so_far = f" (so far: {picked})" if picked else ""
    match decision.kind:
        case Kind.ACTION:
            return f"What does {who} do"
        case Kind.THING if decision.rule is Rule.PREDICT:
            what = "recycle" if None in decision.options else "put back next, from the top down"
            return f"Which card does {who} {what}{so_far}"
        case Kind.THING:
            question = _THINGS.get(decision.rule, "What does {who} choose{purpose}")
            return question.format(who=who, purpose=purpose) + so_far
        case Kind.MOVERS:
            return f"Which unit does {who} move{so_far}"
        case Kind.MULLIGAN:
            return f"Which card does {who} set aside in the mulligan{so_far}"
        case Kind.LOCATION:
            return f"Where does {who} play {source or 'it'}"
        case Kind.WAY:
            return f"In which way does {who} play {source or 'it'}"
        case Kind.EXTRA_COST:
            label = decision.labels[0]
            return f"Does {who} pay {label if label.istitle() else f'the {label}'}{purpose}"
        case Kind.WHICH_COST if decision.rule is Rule.DISCOUNTS:
            return f"Which discount does {who} take{f' from {source}' if source else ''}"
        case Kind.WHICH_COST:
            return f"Which cost does {who} pay{purpose}"
        case Kind.YES_NO if decision.rule in (Rule.PAY, Rule.DECLINE_TO_PAY):
            return f"Does {who} pay{purpose}"
        case Kind.YES_NO:
            about = "" if decision.subject is None else f" on {subject}"
            return f"Does {who} use {source or 'the optional effect'}{about}"
        case Kind.MODE:
            return f"Which mode does {who} choose{purpose}"
        case Kind.NUMBER:
            return f"How much does {who} pay{purpose}"
        case Kind.SPLIT:
            return f"How much of the damage does {who} deal to {subject}"
        case Kind.NAME:
            return f"What does {who} name{purpose}"
        case Kind.TRIGGER_ORDER:
            return f"Which trigger does {who} put on the chain next (the last resolves first)"
        case Kind.REPLACEMENT_ORDER:
            about = "" if decision.subject is None else f" to {subject}"
            return f"Whose effect does {who} apply{about} first"
        case Kind.ASSIGN:
            return f"Which unit does {who} assign combat damage to next{so_far}"
        case _:
            assert_never(decision.kind)


def _label(game: Game, decision: Decision, option: d.Option) -> str:
    if option is None:
        return "No more" if decision.picked else "None"
    if isinstance(option, bool):
        return "Yes" if option else "No"
    if isinstance(option, str):
        return option
    if not isinstance(option, int):
        return describe_action(game, option)
    if decision.kind in (Kind.NUMBER, Kind.SPLIT):
        return str(option)
    if decision.kind in (Kind.WAY, Kind.WHICH_COST, Kind.MODE):
        named = option < len(decision.labels)
        return capitalized(decision.labels[option]) if named else f"Mode {option + 1}"
    return name_of(game, option)
