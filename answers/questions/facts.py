"""Questions that are look-ups: a rule by number, a term, a card, a ban, a limit, a penalty."""

import re
from datetime import date

from answers.questions.definitions import ASKING, define
from answers.questions.finding.topics import Verdict, topics
from answers.questions.knowledge import Knowledge
from answers.questions.language.reading import CARD, Question
from answers.questions.language.words import split, terms
from answers.questions.result import Finding
from answers.questions.settled import settled_answer
from rules_db.cards.catalog import Catalog
from rules_db.cards.entry import Entry
from rules_db.database import Database
from rules_db.documents.lookup import look_up

_NUMBER = re.compile(
    r"(?i)\b(?:(?:cr|tr|(?:core |tournament )?rules?|section)\s*#?\d{3}(?:\.\w+)*|\d{3}(?:\.\w+)+)"
    r"|^\s*\d{3}\W*$"
)
_ABOUT_A_CARD = ASKING | frozenset(
    terms(split("card text read ability effect cost much many might stats energy power current"))
    + terms(split("domain color colour type wording"))
)
_ABOUT_A_BAN = frozenset(
    terms(
        split("ban legal card now currently standard constructed tournament play 2v2 list banlist")
    )
)
_ABOUT_ERRATA = _ABOUT_A_CARD | frozenset(terms(split("errata erratad erratum change new ever")))
_YES_OR_NO = re.compile(r"(?:is|are|was|has|have|did|does|do|can)\b")


def look_up_fact(db: Database, known: Knowledge, question: Question, day: date) -> Finding | None:
    """Only if the question asks for nothing more: each look-up accounts for every word."""
    if found := _rule_by_number(db, known, question):
        return found
    if not question.mentions:
        return (
            settled_answer(db, known, question)
            or define(db, known, question)
            or _ban_list(db, question, day)
            or _penalty(db, known, question)
        )
    if len(question.mentions) == 1 and (entry := question.mentions[0].entry):
        found = _ban(db, known, question, entry, day) or _card(db, question, entry)
    return found or _penalty(db, known, question)


def _rule_by_number(db: Database, known: Knowledge, question: Question) -> Finding | None:
    if not (match := _NUMBER.search(question.text)):
        return None
    found = look_up(db, match[0].strip(" ?!"), known.selection)
    if not found.rules:
        return Finding("not sure", " ".join(found.notes), complete=True)
    cites = tuple((rule.edition.document, rule.number) for rule in found.rules)
    rest = question.text[: match.start()] + question.text[match.end() :]
    if not set(terms(split(rest))) <= ASKING | {"show", "read", "text"}:
        return Finding("not sure", "Not sure. The rule that you name comes first.", cites=cites[:1])
    asked = [rule for rule in found.rules if rule.number == found.rules[0].number]
    return Finding(
        "fact", "\n".join(f"{r.citation}: {r.text}" for r in asked), cites=cites, complete=True
    )


def _card(db: Database, question: Question, entry: Entry) -> Finding | None:
    errata = any(word.startswith("errat") for word in question.words)
    if not set(question.terms) <= (_ABOUT_ERRATA if errata else _ABOUT_A_CARD):
        return None
    if not errata and re.match(rf"(?:{_YES_OR_NO.pattern}|when|who|where|why)", question.plain):
        return None
    if question.terms == ("much",):  # its price, most likely
        return None
    text = "\n".join(filter(None, (entry.text, entry.effect_text)))
    notes: tuple[str, ...] = ()
    if entry.starter:
        from grammar.cards.reading import describe

        text = "\n".join(describe(Catalog(db).cards([entry])[0]))
        notes = ("This is our own reading of the card, not Riot's text.",)
    text = f"{entry.name} ({entry.summary}): {text or 'It has no text.'}"
    if not errata:
        return Finding("fact", text, notes=notes)
    dates = ", ".join(f"{erratum.date} ({erratum.title})" for erratum in entry.errata)
    lead = f"It has had errata: {dates}." if dates else "No errata to it are held here."
    # Errata may exist that were never imported, so there is no "no".
    asked = bool(dates and _YES_OR_NO.match(question.plain))
    return Finding("fact", f"{lead}\n{text}", "yes" if asked else None, notes=notes, complete=True)


def _ban(
    db: Database, known: Knowledge, question: Question, entry: Entry, day: date
) -> Finding | None:
    said = set(question.terms)
    if len(said & {"ban", "banlist", "legal"}) != 1 or not said <= _ABOUT_A_BAN:
        return None
    if "legal" in said and "play" in said and not said & {"tournament", "standard", "construct"}:
        return None
    if re.search(r"\b(?:will|would|should|getting|going)\b", question.plain):  # nobody knows
        return None
    format = "2v2" if "2v2" in said else "standard"
    status = Catalog(db).legality(entry.name, day, format)
    text = f"{entry.name} is {status.reason} ({format}, on {day})."
    if status.legal is None:
        text = f"{entry.name} is not on the {format} ban list held here; {status.reason}."
    holds = status.legal if "legal" in said else status.ban is not None
    asked = holds is not None and re.match(rf"(?:is|are) {CARD}|{CARD}", question.plain)
    cited = known.renumbered(db, ("tournament", "601.2.d"), topics().editions["tournament"])
    verdict: Verdict | None = ("yes" if holds else "no") if asked else None
    return Finding("fact", text, verdict, cites=(cited,) if cited else (), complete=True)


def _ban_list(db: Database, question: Question, day: date) -> Finding | None:
    said = set(question.terms)
    if not said & {"ban", "banlist"} or not said <= _ABOUT_A_BAN or "play" in said:
        return None
    format = "2v2" if "2v2" in said else "standard"
    names = sorted(ban.card for ban in Catalog(db).bans(day, format))
    return Finding(
        "fact", f"Banned in {format} on {day}: {'; '.join(names) or 'no card'}.", complete=True
    )


def _penalty(db: Database, known: Knowledge, question: Question) -> Finding | None:
    asked = re.search(r"\b(?:penalt|punish|infraction)", question.plain)
    if not asked or "tournament" not in known.selection:
        return None
    from answers.penalties import find_penalties

    found = find_penalties(db, question.text, edition=known.selection["tournament"].name)
    if not found.sure:
        return None
    first = found.infractions[0]
    text = f"{first.infraction.name}: {first.penalty}. {first.infraction.definition}"
    note = "`judgecall penalty` gives the remedies, and allows for the level and earlier penalties."
    return Finding("fact", text, cites=(("tournament", first.infraction.number),), notes=(note,))
