"""Tell a card from the word that it is named after: "stop Challenge", "challenge a call"."""

import re
from collections.abc import Sequence

_MORE = r"(?: [^ ,]+){0,4}"
_DOER = r"\b(?:i|you|we|they|he|she|to|unit|units|can|just|not)"
_AS_A_NOUN = re.compile(
    r"(?:^|, |\b(?:play|plays|played|playing|cast|casts|casting|flip|flips|flipped|flipping|drew"
    r"|hide|hid|hidden|use|uses|used|using|counter|counters|defy|repeat|repeated|stop|stops|copy"
    r"|have|has|with|their|my|own|opponents|opps|of|if|on|from|by|for|against|vs"
    r"|does|did|is|will|would|when|after|before"
    r"|(?:respond|react|response)\w* to) |(?:^|, )(?:can|could) )_"
    r"|_ (?:resolves|says|gets? countered|is countered|target|targets|cost|costs|banned)\b"
    r"|_ on (?:it|my|their)\b"
)
_BEFORE_A_PLURAL = re.compile(r"_ (?:turns|spells|games|rounds|actions|reactions)\b")
# These are cards only where a card's name could stand, and spelt as printed.
_NOUNS_ONLY = frozenset(
    {"arise!", "back to back", "block", "guards!", "reinforce", "sacrifice", "shadow", "the list"}
)
# Company in which the plain word makes no sense: nobody blocks their own unit.
_A_CARD_IN = {
    "back to back": r"\bi _ (?:my|it)\b",
    "block": r"\bi _ my\b",
    "retreat": rf"_{_MORE} to (?:my |their )?hand\b",
    "sacrifice": r"\b(?:i|they) _(?: it)? in response\b",
}
# These are cards, as verbs too, except in such company. `_` stands for the name.
_PLAIN_IN = {
    "abandon": rf"{_DOER} _(?: (?:a|an|the|my|that|this|their))? "
    r"(?:bf|battlefield|attack|combat|fight|showdown|game|match)\b",
    "alpha strike": r"_ with (?:all|every)",
    "back off": r"\b(?:move|moves|moved|go|walk|pull|take|come|comes)\b[^,]* _|_ (?:from|of|the b)",
    "baited hook": r"_ (?:an enemy|their)\b|\bblitz\w* _",
    "challenge": rf"_{_MORE} (?:ruling|call|judge|judges|decision|penalty|result|event|mode)\b"
    r"|\b(?:a|an|any|summoner|skirmish) _$",
    "concentrate": rf"_{_MORE} (?:damage|dmg)\b|{_DOER} _",
    "flash": rf"_ (?:in|speed|like|keyword)\b|_{_MORE} (?:in$|in ,|into\b)|\b(?:has|like) _"
    rf"|_{_MORE} (?:card|cards|hand)\b|\b(?:magic|mtg)\b"
    r"|_ back (?:a|an|my|the)\b",
    "possession": r"\b(?:in|take|takes|keep|lose) _|_ of\b",
    "retreat": rf"_{_MORE} (?:base|from|back|out|units|home)\b"
    rf"|^(?=.*\b(?:showdown|combat|fight|battle|attack|move)).*{_DOER} _(?! the\b)",
    "sanction": r"_ (?:\w+ )?(?:event|tourn|play\b|match|game|local|nexus|store|format)"
    r"|\b(?:a|an|non|un|is it|be) _",
}


def is_a_card(name: str, before: Sequence[str], typed: str, after: Sequence[str]) -> bool:
    """Whether words that spell a card's name mean that card here."""
    name, line = name.lower(), " ".join((*before, "_", *after))
    as_a_noun = typed == name.rstrip("!") and bool(_AS_A_NOUN.search(line))
    if name in _A_CARD_IN and re.search(_A_CARD_IN[name], line):
        return True
    if name in _NOUNS_ONLY:
        return as_a_noun and not _BEFORE_A_PLURAL.search(line)
    if name not in _PLAIN_IN or as_a_noun:
        return True
    return not re.search(_PLAIN_IN[name], line)
