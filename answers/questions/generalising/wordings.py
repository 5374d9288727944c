"""The general words that could stand for a card's name, where it is in a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from answers.questions.generalising.description import TARGETS, Description, Edit
from answers.questions.generalising.ordering import asks_to_order
from answers.questions.generalising.outcomes import asked_as_a_trigger
from answers.questions.generalising.traits import abilities, event, keywords, traits
from answers.questions.language.mentions import Mention, name_words
from answers.questions.language.reading import Question
from answers.questions.language.words import stem
from grammar.abilities.abilities import Activated, Replacement, Triggered
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType
from grammar.abilities.terms import Word

_CHANGE_EVENTS = {"replacement", "shared-triggers", "extra-trigger", "unreadable"}
_ALREADY_PLAYED = frozenset({"restricted", "conditional", "action", "reaction", "slow", "hidden"})
_SAVING = ("save", "kill", "heal", "exhaust", "recall")
# A spell's trait, the verb for it, and that verb's participle.
_VERBS = {
    "counter": ("counter", "countered"),
    "bounce": ("bounce", "bounced"),
    "kill": ("kill", "killed"),
    "stun": ("stun", "stunned"),
    "banish": ("banish", "banished"),
    "move": ("push", "pushed"),
    "shrink": ("shrink", "shrunk"),
    "pump": ("pump", "pumped"),
    "buff": ("buff", "buffed"),
}
_NOT_SIMPLY = {"untargeted", "if", "pay", "modes", "lasting", "for-each"}
_PURPOSES = {"move": "moves a unit", "shrink": "lowers Might", "pump": "adds Might"}
_ADJECTIVES = """deathknell deflect tank backline ganking temporary assault shield accelerate ambush
weaponmaster vision hunt legion"""
_KEYWORDS = {stem(word.lower()): word.lower() for word in Word if word is not Word.REACTION}
_KEYWORDS |= {stem(word): "hidden" for word in ("hide", "hid", "flip", "facedown")}
_KEYWORDS |= {"gank": "ganking", "quick": "quick-draw"}
_OWNED = "unit rune token gear buff recruit sprite gold damage stun draw point recall might equip"

# In these patterns `_` stands for the card's name.
_ITS = re.compile(r"(\w+) (?:(?:on|of|from) )?(?:(?:an?|my|their|the) )?_|_ (?:has )?(\w+)")
_ANYONES = re.compile(r"(?<!\bmy )(?<!\btheir )\b(\w+)\b(?! (?:unit|spell|card))")
_ADVERBS = r"(?:(?:just|then|already|still|also|even) )?"
_AS_A_VERB = re.compile(rf"(?:\b(?:i|they|opponent|you|we|he|she|wants? to|try to) |^){_ADVERBS}_")
_SUBJECT = re.compile(r"(?:^|\b(?:do|does|did|can|will|would|if|when) )(?:my |their )?_")
_PASSIVE = re.compile(
    rf"\b(?:got|gets?|getting|was|is|be|been) {_ADVERBS}_|\b(?:an?|my|the) _ (?:spell|unit)"
)
_OBJECT = r"(?:it|him|her|them|that|<card>|(?:my|their|an?|the)\b(?! (?:\w+ )?turn))"
_WITH_OBJECT = re.compile(rf"_ (on )?{_OBJECT}")
_PLAYED = re.compile(r"\b(?:play|use)(?:s|d|ed)? _")
_HANDLED = re.compile(r"\b(?:hid(?:e|es|ing)?|flip\w*|reveal\w*|tuck) (?:(?:an?|my|the|their) )?_")
_RESPONDED_TO = re.compile(r"\b(?:respon\w+|react) to (?:my |their |the )?_")
_ITS_ABILITY = re.compile(r"_ (?:(\w+) )?(?:trigger|ability|effect)s?\b")
_ABOUT_A_TRIGGER = re.compile(r"\b(?:trigger|deathknell|abilit|effect)")
# "Do I need a unit there" is not "do I need this one".
_IN_PARTICULAR = re.compile(r"\b(?:needs?|only|says|counts? as(?: \w+ing)?) (?:(?:an?|my|the) )?_")
_ACTIVATED = re.compile(r"\bactivat\w+ (?:my |their |the )?_")
_FACEDOWN = re.compile(r"\b(?:hid|flip|facedown)")
_EVENT = re.compile(r"\b(attack|defend|conquer|hold|move)")
_UNIT = re.compile(r"\b(?:unit|token|recruit|sprite|champion|attacker|defender)")
# To counter is to play a spell too, so it must be the opponent who does. These are concepts.
_OWN_COUNTER = re.compile(
    r"(?<!opp )(?<!countered by )\bcounter\b|\b(?:their|swapped)(?: |$)|by (?:me|my)"
)
_COUNTING = re.compile(r"\bcounts? as (?:\w+ ){1,3}(for (?:my |their |the )?)_(?: ,|$)")
_FOR_A_PURPOSE = re.compile(
    r"^can i (?:play|use|exhaust) (?:my )?_ (?:on|in|during|mid) [a-z ]*?(?:turn|showdown|combat) "
    r"(to [a-z ]+)$"
)


def descriptions(question: Question, cards: Sequence[Card]) -> list[list[Description]]:
    """For each card, those that are true of it. The plainest comes first."""
    each_has = [traits(card) for card in cards]
    nobodys = _keywords_in(_ANYONES, question.plain).difference(*each_has)
    found = []
    for mention, card, has in zip(question.mentions, cards, each_has, strict=True):
        line = " ".join((*question.words[: mention.start], "_", *question.words[mention.stop :]))
        kind = "equipment" if "Equipment" in card.facts.tags else str(card.facts.types[0])
        label = {"equipment": "an Equipment", "gear": "gear"}.get(kind, f"a {kind}")
        # A yes would confirm a keyword that the asker wrongly takes it to have.
        mistaken = bool(nobodys or _keywords_in(_ITS, line) - has)
        mistaken |= bool(_ACTIVATED.search(line) and has.isdisjoint({"activated", "equip"}))
        others = (each for each in cards if each != card and CardType.UNIT in each.facts.types)
        name = Edit(mention.start, mention.stop, kind)
        plain = Description(card, has, name, label, only_no=mistaken)
        if asks_to_order(question, cards):
            whole = Edit(0, len(question.words), "can i order my two triggers")
            ordered = plain.saying(kind, f"{label} with a triggered ability", *has)
            found.append([replace(ordered, also=whole)])
        else:
            found.append(_of(_with_its_triggers(plain, line, any(others)), line, mention))
    return found


def _with_its_triggers(plain: Description, line: str, other_units: bool) -> Description:
    """A general question loses sight of whose spell, or which unit, sets a trigger off."""
    found = [each for each in abilities(plain.card) if isinstance(each, Triggered)]
    if "play spell" in map(event, found):
        plain = replace(plain, unless=_OWN_COUNTER)
        other_units = True
    if not (found and _ABOUT_A_TRIGGER.search(line)):
        return plain
    anothers = (other_units or _UNIT.search(line)) and not _RESPONDED_TO.search(line)
    unwatched = {f"on-{verb}" for verb in _EVENT.findall(line)} - plain.traits
    return replace(plain, only_no=True) if anothers or unwatched else plain


def _keywords_in(pattern: re.Pattern[str], line: str) -> set[str]:
    said = (word for found in pattern.finditer(line) for word in found.groups() if word)
    return {_KEYWORDS[stem(word)] for word in said if stem(word) in _KEYWORDS}


def _of(plain: Description, line: str, mention: Mention) -> list[Description]:
    kind, label, length = plain.name.words, plain.label, len(line.split())
    if _is_inflected(mention, "able") or _IN_PARTICULAR.search(line):
        return []
    if counting := _COUNTING.search(line):
        # What does not count as a move does not, whichever card is counting.
        unsaid = replace(plain.taking(len(counting[1].split()), 0), only_no=True)
        return [unsaid.saying("", "a card that looks for that", *(plain.traits - _CHANGE_EVENTS))]
    if purpose := _FOR_A_PURPOSE.search(line):
        cut = Edit(length - len(purpose[1].split()), length, "")
        plain = replace(plain, also=cut, only_no=True)
    if _RESPONDED_TO.search(line):
        plain = replace(plain, carries=_ALREADY_PLAYED)
    if _HANDLED.search(line) and "hidden" in plain.traits:
        return [plain.saying(each, f"{label} with Hidden") for each in (kind, "something")]
    if kind == CardType.SPELL:
        return list(_of_spell(plain.acting(), line, mention))
    if (outcome := asked_as_a_trigger(plain, line)) is not None:
        return outcome
    if _is_inflected(mention, "ed") or re.search(rf"\b(?:i|they) {_ADVERBS}_", line):
        return []  # as a verb, it stands for all that its text says
    owns = not _SUBJECT.search(line) or _is_inflected(mention, "s")
    if owns and (named := _ITS_ABILITY.search(line)):
        thing = replace(plain, only_no=True)
        return [*_of_ability(plain, named[1]), *_of_permanent(thing, line, owns)]
    return list(_of_permanent(plain, line, owns))


def _is_inflected(mention: Mention, ending: str) -> bool:
    last = mention.typed.split()[-1]
    return last.endswith(ending) and last not in name_words(mention.candidates[0].name)


def _of_spell(spell: Description, line: str, mention: Mention) -> Iterator[Description]:
    passive = bool(_PASSIVE.search(line)) and _is_inflected(mention, "ed")
    verb, played = bool(_AS_A_VERB.search(line)), bool(_PLAYED.search(line))
    aimed = _WITH_OBJECT.search(line)
    on = bool(aimed and aimed[1])
    for trait in _VERBS if spell.traits.isdisjoint(_NOT_SIMPLY) else ():
        if trait not in spell.traits:
            continue
        label = f"a spell that {_PURPOSES.get(trait, f'{trait}s')}"
        doing = spell.saying(_VERBS[trait][passive], label, trait)
        if aimed and (verb or played):
            yield doing.taking(played, on)
        elif passive or trait == "counter":
            yield doing
    if verb and not passive and (aimed or not line.startswith("_")):
        yield from _as_a_noun(spell, line, "play {} on" if aimed and not on else "play {}")
    elif not passive:
        yield from _as_a_noun(spell, line, "{}")


def _as_a_noun(spell: Description, line: str, frame: str) -> Iterator[Description]:
    has, printed = spell.traits, keywords(spell.card)
    if "untargeted" in has and not TARGETS & has:
        label = "a spell that affects all and chooses none"
        yield spell.saying(frame.format("aoe"), label, "untargeted", "chooses-no-unit")
    said = [word.title() for word in ("repeat", "flow") if word in printed and word in line]
    yield spell.saying(frame.format("spell"), f"a spell with {said[0]}" if said else None)
    if "hidden" in printed and " hand" in line:
        yield spell.saying(frame.format("hidden spell"), "a spell with Hidden", "hidden")
    if "hidden" in printed and _FACEDOWN.search(line) and " hand" not in line:
        return  # from there, its timing is not the printed one
    for speed in printed & {"action", "reaction"}:
        yield spell.having(speed, frame.format(speed), f"a spell with {speed.title()}")
    if "slow" in has:
        yield spell.having("slow", frame.format("normal spell"), "a spell with no timing keyword")


def _of_ability(plain: Description, said: str | None) -> Iterator[Description]:
    """Of "its trigger", and of "its attack trigger", where `said` is the word between."""
    if len(found := abilities(plain.card)) != 1:
        return
    acting = plain.acting()
    match found[0]:
        case Triggered() as trigger if said in (None, name := event(trigger) or ""):
            label = f"{plain.label} with a triggered ability"
            yield acting.saying("" if said else name, label, "trigger", "deathknell")
        case Activated() if said in (None, "activated"):
            label = f"{plain.label} with an activated ability"
            yield acting.saying("" if said else "activated", label, "activated")


def _of_permanent(plain: Description, line: str, owns: bool) -> Iterator[Description]:
    """`owns`: whether a noun after the name would be something of the card's."""
    kind, noun = plain.name.words, plain.label
    adjectives = [word for word in _ADJECTIVES.split() if word in keywords(plain.card)]
    said = [word for word in adjectives if word in line]
    label = f"{noun} with {' and '.join(map(str.title, said))}" if said else noun
    thing = plain.saying(kind, label, "chooses-no-unit")
    following = line.partition("_ ")[2].partition(" ")[0]
    thing = replace(thing, credited=bool(re.search(r"\b(?:from|by) (?:my |their )?_", line)))
    if owns and following.removesuffix("s") in (*_OWNED.split(), *said):
        saving = _SAVING if following == "recall" else ()
        yield replace(thing, credited=True).saying("", None, *saving)  # "the Pit Rookie buff"
        return
    only = found[0] if len(found := abilities(plain.card)) == 1 else None
    if isinstance(only, Activated) and kind in (CardType.GEAR, CardType.LEGEND):
        label = f"{noun} with an activated ability"
        yield plain.acting().saying(kind, label, "activated")
    else:
        yield thing
    for word in (word for word in adjectives if word not in (*said, "accelerate")):
        yield thing.having(word, f"{word} {kind}", f"{noun} with {word.title()}")
    if "champion-card" in plain.traits and kind == CardType.UNIT and "zone" in line:
        yield thing.saying("champion", "a champion")
    if isinstance(only, Replacement) and "save" in plain.traits:
        label = "a card that replaces a death"
        if re.search(r"_ (?:saves?|saved)\b|\b(?:saved by) _", line):
            yield thing.saying("effect", label, *_SAVING)
        yield thing.saying("replacement effect", label, *_SAVING)
