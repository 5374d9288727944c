"""Answer a general question that is dressed in cards: "my Gust got countered, do I get a refund".

Each card is put in general terms, and a principle's verdict is given only if no card's own text
could be an exception to it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from answers.questions.finding.topics import Verdict
from answers.questions.generalising.description import Description, described
from answers.questions.generalising.guard import Case
from answers.questions.generalising.wordings import descriptions
from answers.questions.knowledge import Knowledge
from answers.questions.language.reading import CARD, Question
from answers.questions.result import Finding
from answers.questions.settled import settled_answer
from answers.questions.settled.clauses import clauses
from answers.questions.settled.principles import fitting
from rules_db.cards.catalog import Catalog
from rules_db.database import Database

_MOST_READINGS = 8
_GENERAL = "This is the general rule: nothing in the text of the cards named bears on it."


def general_answer(db: Database, known: Knowledge, question: Question) -> Finding | None:
    """None unless every way of describing the cards that gets a verdict gets the same one."""
    entries = [mention.entry for mention in question.mentions if mention.entry]
    if not entries or len(entries) < len(question.mentions):
        return None
    if not (outline := _outline(question)):
        return None
    options = [
        [each for each in ways if not each.keyword or outline.could_turn_on(each.keyword)]
        for ways in descriptions(question, Catalog(db).cards(entries))
    ]
    found = list(_verdicts(question, options))
    if len({verdict for verdict, _ in found}) != 1:
        return None
    chosen = found[0][1]
    finding = settled_answer(db, known, described(question, chosen))
    labels = {each.card.name: each.label for each in chosen}
    taken = (f"Taken as {label}: {name}." for name, label in labels.items())
    return finding and replace(finding, notes=(_GENERAL, *taken))


def _outline(question: Question) -> Case | None:
    """With a blank for each card. None if no description could get it a verdict."""
    words = tuple("card" if word == CARD else word for word in question.words)
    asked = clauses(replace(question, words=words, mentions=()))
    if asked is None or asked.opener not in ("can", "do") or "unknown" in asked.said:
        return None
    return Case(asked, ())


def _verdicts(
    question: Question, options: Sequence[Sequence[Description]]
) -> Iterator[tuple[Verdict, Sequence[Description]]]:
    for chosen in islice(product(*options), _MOST_READINGS):
        if (asked := clauses(described(question, chosen))) is None:
            continue
        case = Case(asked, chosen)
        found = fitting(asked) if case.could_stand() else []
        if all(verdict and case.stands(principle, verdict) for principle, verdict in found):
            yield from ((verdict, chosen) for _, verdict in found if verdict)
