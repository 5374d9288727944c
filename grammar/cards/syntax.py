"""One sentence to every parse tree that the grammar gives it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.grammar import Rule

from grammar.cards.keeping import kept_parser
from grammar.cards.refusal import Refusal, require
from grammar.cards.words import OWN_NAME, proper_name, stem
from grammar.limits import MAX_CARD_NUMBER_DIGITS, MAX_SENTENCE_PARSES, MAX_SENTENCE_WORDS

Parse = Tree[Token]


class _Words:
    """Hands Lark the words that were already cut and classified."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens

    def lex(self, _expected: object) -> Iterator[Token]:
        return iter(self.tokens)


def _word_by_word(phrase: re.Match[str]) -> str:
    words = [f'"{word}"' for word in phrase[1].split()]
    return words[0] if len(words) == 1 else f"({' '.join(words)})"


@cache
def _lark() -> Lark:
    files = sorted((Path(__file__).parent / "lark").glob("*.lark"))
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    source = re.sub(r'"([^"]+)"', _word_by_word, re.sub(r"(?m)^//.*", "", source))
    return kept_parser(source, start="line", parser="earley", lexer="basic", ambiguity="explicit")


@cache
def _terminals() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _lark().terminals}


def _terminal(word: str) -> str | None:
    word = stem(word)
    if re.fullmatch(rf"[0-9]{{1,{MAX_CARD_NUMBER_DIGITS}}}", word):
        return "DIGITS"
    if re.fullmatch(rf"\[[0-9]{{1,{MAX_CARD_NUMBER_DIGITS}}}\]", word):
        return "ENERGY_SYMBOL"
    if re.fullmatch(r"\[[rgbopyac]\]", word):
        return "POWER_SYMBOL"
    if word.startswith('"'):
        return "QUOTED"
    if word == OWN_NAME:
        return "OWN_NAME"
    return "TAG_NAME" if proper_name(word) else _terminals().get(word)


def knows(word: str) -> bool:
    return _terminal(word) is not None


def quoted(words: tuple[str, ...]) -> str:
    """Words as a message shows them."""
    text = re.sub(r" (?=[,:'])|(?<=[+-]) |(?<=\]) (?=\[)", "", " ".join(words))
    text = re.sub(r"\bi\b|\[\w\]", lambda match: match[0].upper(), text)
    text = text.replace("an other", "another")
    return f"“{text}”"


@lru_cache(maxsize=4096)
def parses(words: tuple[str, ...]) -> tuple[Parse, ...]:
    require(len(words) <= MAX_SENTENCE_WORDS, f"a sentence has over {MAX_SENTENCE_WORDS} words")
    tokens = []
    for index, word in enumerate(words):
        terminal = _terminal(word)
        if terminal is None:
            raise Refusal(f"unknown word {quoted((word,))} in {quoted(words)}")
        tokens.append(Token(terminal, word, start_pos=index))
    try:
        forest = _forest(tokens, _possible_rules(tokens))
    except UnexpectedInput:
        raise Refusal(_where_it_stops(tokens, words)) from None
    return tuple(dict.fromkeys(_trees(forest)))


@cache
def _rule_parts() -> list[tuple[Rule, frozenset[str], frozenset[str]]]:
    return [
        (
            rule,
            frozenset(symbol.name for symbol in rule.expansion if symbol.is_term),
            frozenset(symbol.name for symbol in rule.expansion if not symbol.is_term),
        )
        for rule in _lark().rules
    ]


def _possible_rules(tokens: list[Token]) -> list[Rule]:
    """The rules that need no word which the sentence lacks: a small part of the grammar."""
    present = {token.type for token in tokens}
    waiting = [(rule, phrases) for rule, words, phrases in _rule_parts() if words <= present]
    possible: list[Rule] = []
    made: set[str] = set()
    while ready := [rule for rule, phrases in waiting if phrases <= made]:
        waiting = [(rule, phrases) for rule, phrases in waiting if not phrases <= made]
        possible.extend(ready)
        made.update(rule.origin.name for rule in ready)
    return possible


def _forest(tokens: list[Token], rules: list[Rule]) -> Any:
    # Left alone, Lark predicts the whole grammar at every word, which is 30 times slower.
    earley = copy(_lark().parser.parser)
    earley.predictions = defaultdict(list)
    for rule in rules:
        earley.predictions[rule.origin].append(rule)
    return earley.parse(_Words(tokens), "line")


def _where_it_stops(tokens: list[Token], words: tuple[str, ...]) -> str:
    try:
        _forest(tokens, _lark().rules)
    except UnexpectedToken as error:
        return f"cannot read {quoted(words[error.token.start_pos :])} in {quoted(words)}"
    except UnexpectedInput:
        pass
    return f"unfinished sentence {quoted(words)}"


def _trees(node: Any) -> list[Any]:
    """A shared forest, spelt out as separate trees."""
    if not isinstance(node, Tree):
        return [node]
    choices = [_trees(child) for child in node.children]
    trees = (
        (tree for choice in choices for tree in choice)
        if node.data == "_ambig"
        else (Tree(node.data, list(children)) for children in product(*choices))
    )
    found = list(islice(trees, MAX_SENTENCE_PARSES + 1))
    require(len(found) <= MAX_SENTENCE_PARSES, "a sentence can be read in too many ways")
    return found
