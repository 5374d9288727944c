"""Answer a question on the firmest basis that there is."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from answers.questions.facts import look_up_fact
from answers.questions.finding.precedents import Precedent
from answers.questions.finding.ranking import Similar, rank_rules, similar
from answers.questions.finding.topics import RuleKey
from answers.questions.knowledge import Knowledge, knowledge
from answers.questions.language.reading import Question
from answers.questions.matching import matching_ruling
from answers.questions.result import Answer, Finding, FoundRule, Step
from answers.questions.scope import other_subject, unknown_subject
from grammar.errors import InputError
from grammar.limits import MAX_QUESTION_CHARACTERS
from rules_db.database import Database
from rules_db.documents.editions import choose_editions, edition_notes

_MOST_RULES = 10
_MOST_RULINGS = 3
_MOST_FROM_A_REPLAY = 2
_LEAST_LIKENESS = 0.3
# One replay shows one moment, so it cannot say at which moments something is allowed.
_ASKS_WHEN = re.compile(r"\bwhen (?:can|could|may|am|is|are|do|does|will|would)\b")
_NOT_SURE = Finding("not sure", "Not sure. These are the rules and rulings that seem nearest.")


def ask(
    db: Database,
    text: str,
    *,
    edition: str | None = None,
    on: date | None = None,
    usable: Callable[[Precedent], bool] = lambda precedent: True,
) -> Answer:
    """Answer a question as a player types it. Only `usable` rulings and FAQs are drawn on."""
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise InputError(f"Ask in at most {MAX_QUESTION_CHARACTERS} characters.")
    if not any(map(str.isalnum, text)):
        raise InputError('Ask a question, such as "can I react to a unit being played?"')
    known = knowledge(db, choose_editions(db, edition, on))
    question = known.read(db, text)
    finding = (
        other_subject(known, question)
        or look_up_fact(db, known, question, on or date.today())
        or unknown_subject(known, question)
    )
    if finding and finding.basis == "declined":
        return Answer(text, finding, notes=list(finding.notes))
    alike = [] if finding and finding.complete else similar(known, question, usable)
    finding = finding or _worked_out(db, known, question, alike)
    finding = finding or _which_card(question) or _in_general(db, known, question) or _NOT_SURE
    ranked = [] if finding.complete else rank_rules(db, known, question, alike)
    keys = list(dict.fromkeys((*finding.cites, *ranked)))[:_MOST_RULES]
    rules = [_found_rule(known, key) for key in keys]
    near = [each.precedent for each in alike if each.likeness >= _LEAST_LIKENESS]
    rulings = dict.fromkeys(each for each in (finding.precedent, *near) if each)
    cards = {card.name: card for mention in question.mentions for card in mention.candidates}
    notes = [*_readings(question), *finding.notes, *_edition_notes(db, known, rules)]
    if question.unknown and not known.has_official_cards:
        notes.append(known.holdings)
    return Answer(text, finding, rules, list(cards.values()), list(rulings)[:_MOST_RULINGS], notes)


def _worked_out(
    db: Database, known: Knowledge, question: Question, alike: list[Similar]
) -> Finding | None:
    """A replay, or else a ruling on the same question. If they disagree, neither is trusted."""
    replayed = _replayed(db, known, question)
    ruled = matching_ruling(db, known, question, alike)
    if not (replayed and ruled and ruled.verdict):
        return replayed or ruled
    if replayed.verdict is None:
        return ruled
    if replayed.verdict == ruled.verdict:
        return replace(replayed, cites=(*replayed.cites[:2], *ruled.cites, *replayed.cites[2:]))
    text = "Not sure. A replay of this question disagrees with the first ruling below."
    return Finding("not sure", text, cites=ruled.cites, precedent=ruled.precedent)


def _replayed(db: Database, known: Knowledge, question: Question) -> Finding | None:
    from answers.replays import replay_question

    core = known.selection.get("core")
    if core is None or _ASKS_WHEN.search(question.plain):
        return None
    if (played := replay_question(db, question, core.name)) is None:
        return None
    return Finding(
        "replayed",
        played.reason,
        played.verdict,
        tuple(("core", number) for number in played.rules[:_MOST_FROM_A_REPLAY]),
        assumptions=played.assumptions,
        steps=tuple(Step(step.text, tuple(step.rules)) for step in played.steps),
        scenario=played.scenario,
    )


def _in_general(db: Database, known: Knowledge, question: Question) -> Finding | None:
    """Not tried after a replay with no verdict, which has shown that the cards matter."""
    if not question.mentions:
        return None
    from answers.questions.generalising import general_answer

    return general_answer(db, known, question)


def _found_rule(known: Knowledge, key: RuleKey) -> FoundRule:
    rule = known.rules.get(key)
    return FoundRule(known.selection[key[0]], key[1], rule.body if rule else "")


def _which_card(question: Question) -> Finding | None:
    for mention in question.mentions:
        if mention.entry is None:
            names = "; ".join(card.name for card in mention.candidates)
            return Finding("which card", f'Which card is "{mention.typed}"? It could be: {names}.')
    return None


def _readings(question: Question) -> list[str]:
    guessed = {m.typed: m.entry.name for m in question.mentions if m.entry and not m.exact}
    return [f'Read "{typed}" as {name}.' for typed, name in guessed.items()]


def _edition_notes(db: Database, known: Knowledge, rules: list[FoundRule]) -> list[str]:
    editions = dict.fromkeys(rule.edition for rule in rules[:5])
    return [note for edition in editions for note in edition_notes(db, edition)]
