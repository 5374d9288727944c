"""Reads a card: sentences to trees, the one tree of each that makes sense, then abilities."""

from collections import deque
from collections.abc import Iterator
from itertools import count

from grammar.abilities.abilities import Ability
from grammar.abilities.card import Card
from grammar.abilities.facts import CardType, Facts
from grammar.abilities.references import Role
from grammar.cards import syntax, words
from grammar.cards.build import abilities, finish
from grammar.cards.build.phrase import Kind
from grammar.cards.build.scene import Line, Sheet
from grammar.cards.build.tables import subtrees
from grammar.cards.refusal import Misreading, Refusal, require
from grammar.limits import MAX_CARD_SENTENCES, MAX_CARD_TEXT_CHARACTERS


def read_card(facts: Facts, text: str, effect_text: str) -> Card:
    try:
        numbers = count()
        own, given = finish.tidied(
            tuple(box.abilities(box.lines(), numbers) for box in boxes(facts, text, effect_text))
        )
        finish.check_card((*own, *given))
    except Refusal as refusal:
        return Card(facts, unsupported=str(refusal))
    return Card(facts, finish.with_kept_slots(own), given)


class TextBox:
    """A card's rules text, its effect text, or an ability that it quotes."""

    def __init__(self, text: str, kind: Kind, this: Role = Role.ME, name: str | None = None):
        limit = MAX_CARD_TEXT_CHARACTERS
        require(len(text) <= limit, f"the text has over {limit} characters")
        self.sentences = words.sentences(text, name)
        limit = MAX_CARD_SENTENCES
        require(len(self.sentences) <= limit, f"the text has over {limit} sentences")
        self.kind, self.this = kind, this
        self.one_line = len([line for line in text.splitlines() if line.strip()]) == 1

    def lines(self) -> list[Line]:
        """For each sentence in turn, the one reading that makes sense after those before it."""
        settled: list[Line] = []
        for sentence in self.sentences:
            meanings: dict[object, list[Line]] = {}
            refusals = []
            for tree in syntax.parses(sentence.words):
                lines = [*settled, *_lines(tree, sentence.opens_paragraph)]
                try:
                    meanings.setdefault(finish.tidied(self.abilities(lines, count())), lines)
                except Refusal as refusal:
                    refusals.append((isinstance(refusal, Misreading), str(refusal)))
            if not meanings:
                raise Refusal(f"{min(refusals)[1]}: {syntax.quoted(sentence.words)}")
            require(len(meanings) == 1, f"ambiguous: {syntax.quoted(sentence.words)}")
            (settled,) = meanings.values()
        return settled

    def abilities(self, lines: list[Line], numbers: Iterator[int]) -> tuple[Ability, ...]:
        def read_quoted(text: str, kind: Kind) -> tuple[Ability, ...]:
            box = TextBox(text, kind)
            return box.abilities(box.lines(), numbers)

        sheet = Sheet(self.kind, self.this, deque(lines), numbers, read_quoted, self.one_line)
        found = tuple(abilities.read(sheet))
        if self.kind == Kind.SPELL:
            finish.check_spell(found)
        return found


def boxes(facts: Facts, text: str, effect_text: str) -> tuple[TextBox, TextBox]:
    require(CardType.GEAR in facts.types or not effect_text.strip(), "only gear has effect text")
    kind = Kind(0)
    for card_type in facts.types:
        kind |= Kind[card_type.name]
    # A name made only of the grammar's own words could not be told from them.
    named = not all(syntax.knows(word) for word in words.plain(facts.name).split())
    name = facts.name if named else None
    return TextBox(text, kind, name=name), TextBox(effect_text, Kind.UNIT, Role.THIS_GEAR, name)


def _lines(tree: syntax.Parse, opens_paragraph: bool) -> list[Line]:
    """Keywords before a sentence are a paragraph of their own, line break or not."""
    return [Line(part, opens_paragraph or index > 0) for index, part in enumerate(subtrees(tree))]
