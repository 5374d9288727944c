"""What questions are answered from, read once and kept while the database stays the same."""

import threading
from collections.abc import Iterable
from functools import cached_property, lru_cache

from answers.questions.finding.index import Index
from answers.questions.finding.precedents import Precedent, precedents
from answers.questions.finding.topics import RuleKey, topics
from answers.questions.language.reading import Question, Reader
from answers.questions.language.words import split, stem, terms, translate
from grammar.errors import InputError
from grammar.rules.numbers import Document, parent
from rules_db.cards.catalog import Catalog
from rules_db.cards.entry import Entry
from rules_db.database import Database
from rules_db.documents.editions import Selection, choose_editions
from rules_db.documents.glossary import glossary
from rules_db.documents.rules import Rule, all_rules
from rules_db.lineage.history import map_number
from rules_db.revision import revision

_KEPT = 6
_kept: dict[object, "Knowledge"] = {}
_lock = threading.Lock()


class Knowledge:
    """It keeps no connection, so threads may share it: methods that need one are handed it."""

    def __init__(self, db: Database, selection: Selection) -> None:
        catalog = Catalog(db)
        self.holdings = catalog.holdings()
        self.has_official_cards = bool(catalog.held_sets())
        self.selection = selection
        self.rules: dict[RuleKey, Rule] = {
            (document, rule.number): rule
            for document, edition in selection.items()
            for rule in all_rules(db, edition)
        }
        self.keys = list(self.rules)
        self._words = {key: split(rule.body) for key, rule in self.rules.items()}
        self.glossary = glossary(db, selection)
        core = (term for term in self.glossary if term.edition.document == "core")
        self.defined = {stem(term.term.lower()): term.kind for term in core}
        # The rules list every champion's tag, and those are names.
        names = {
            word for name in catalog.names() if "," in name for word in split(name.split(",")[0])
        }
        ordinary = set().union(*self._words.values(), topics().words) - names
        self.reader = Reader(catalog.entries(), ordinary)
        self.vocabulary = frozenset(terms(ordinary))
        self.precedents = precedents(db)
        self._numbers: dict[tuple[RuleKey, str], RuleKey | None] = {}
        self._companions: dict[str | None, Selection] = {}
        self._features: dict[str, frozenset[str]] = {}

    @cached_property
    def rule_index(self) -> Index:
        return Index(map(self._rule_terms, self.keys), 0.5)

    @cached_property
    def asked(self) -> list[Question]:
        """Each precedent's question."""
        return [self.reader.read(each.question) for each in self.precedents]

    @cached_property
    def precedent_index(self) -> Index:
        return Index(map(self._precedent_terms, self.precedents, self.asked))

    def read(self, db: Database, text: str) -> Question:
        """As the reader has it, with each champion told by its ability if the words name one."""
        question = self.reader.read(text)
        if all(mention.entry for mention in question.mentions):
            return question
        from answers.questions.finding.champions import told_apart

        return told_apart(question, Catalog(db).cards)

    def renumbered(self, db: Database, rule: RuleKey, edition: str) -> RuleKey | None:
        """A rule of another edition under its number here, if it is here."""
        document, number = rule
        if document not in self.selection:
            return None
        if edition == self.selection[document].name:
            return rule
        if (rule, edition) not in self._numbers:
            mapped = map_number(db, document, number, edition, self.selection[document].name)
            self._numbers[rule, edition] = (document, mapped) if mapped else None
        return self._numbers[rule, edition]

    def cited(self, db: Database, precedent: Precedent) -> list[RuleKey]:
        """What a precedent cites, under this edition's numbers."""
        editions = self._editions_with(db, precedent.edition)
        cites = [rule for rule in precedent.cites if rule[0] in editions]
        found = (self.renumbered(db, rule, editions[rule[0]].name) for rule in cites)
        return list(dict.fromkeys(rule for rule in found if rule))

    def features(self, db: Database, entry: Entry) -> frozenset[str]:
        if entry.slug not in self._features:
            from answers.questions.finding.involvement import features

            self._features[entry.slug] = features(Catalog(db).cards([entry])[0])
        return self._features[entry.slug]

    def _editions_with(self, db: Database, core: str | None) -> Selection:
        if core not in self._companions:
            try:
                self._companions[core] = choose_editions(db, core) if core else {}
            except InputError:  # a user's ruling may name an edition that is not held
                self._companions[core] = {}
        return self._companions[core]

    def _rule_terms(self, key: RuleKey) -> list[str]:
        """A rule's words, and those of its headings: "It is present on Units" needs its keyword."""
        rule = self.rules[key]
        titles = (self.rules[above].title for above in self._above(key[0], rule))
        headings = (word for title in titles if title for word in _title_words(title))
        return terms((*self._words[key], *headings))

    def _above(self, document: Document, rule: Rule) -> Iterable[RuleKey]:
        numbers = [rule.section]
        number = parent(rule.number)
        while number:
            numbers.append(number)
            number = parent(number)
        return [(document, n) for n in dict.fromkeys(numbers) if n and (document, n) in self.rules]

    def _precedent_terms(self, precedent: Precedent, asked: Question) -> list[str]:
        own = [*asked.terms, *(card.slug for card in asked.cards)]
        told = f"{precedent.title} {precedent.answer[:400]}"
        return [*own, *own, *terms(translate(split(told)))]


def knowledge(db: Database, selection: Selection) -> Knowledge:
    key = (revision(db), *selection.values())
    with _lock:
        if key not in _kept:
            if len(_kept) >= _KEPT:
                del _kept[next(iter(_kept))]
            _kept[key] = Knowledge(db, selection)
        return _kept[key]


def is_bare_heading(rule: Rule) -> bool:
    return rule.title is not None and len(rule.body) <= len(rule.title) + 1


@lru_cache(maxsize=1_000)
def _title_words(title: str) -> list[str]:
    return split(title)
