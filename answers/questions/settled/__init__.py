"""Answer the general questions that the files in `principles/` settle."""

from answers.questions.finding.topics import RuleKey, topics
from answers.questions.knowledge import Knowledge
from answers.questions.language.reading import Question
from answers.questions.result import Finding
from answers.questions.settled.clauses import clauses
from answers.questions.settled.principles import fitting
from rules_db.database import Database
from rules_db.lineage.history import follow

_CHECKED_AGAINST = {"1.4", "1.5", "2026-07-16", "2026-10-09"}


def settled_answer(db: Database, known: Knowledge, question: Question) -> Finding | None:
    """None unless every principle that accounts for the whole question says the same."""
    asked = None if question.mentions else clauses(question)
    found = fitting(asked) if asked else []
    if len({verdict for _, verdict in found}) != 1:
        return None
    principle, verdict = found[0]
    here = [known.renumbered(db, rule, topics().editions[rule[0]]) for rule in principle.rules]
    cites = tuple(rule for rule in here if rule)
    if verdict is None:
        quoted = [known.rules[rule] for rule in cites if rule in known.rules]
        text = "\n".join(f"{rule.citation}: {rule.body}" for rule in quoted)
        return Finding("fact", text, cites=cites) if here[0] in known.rules else None
    if all(_stands(db, known, rule) for rule in principle.rules):
        return Finding("fact", principle.text, verdict, cites)
    return None


def _stands(db: Database, known: Knowledge, rule: RuleKey) -> bool:
    """In an edition that the principles were not checked against, its rules must read the same."""
    document, number = rule
    if document not in known.selection:
        return False
    edition = known.selection[document].name
    if edition in _CHECKED_AGAINST:
        return True
    step = follow(db, document, number, topics().editions[document], edition)
    return step.number is not None and not step.reworded
