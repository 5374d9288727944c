"""The sentence for each kind of event."""

from typing import assert_never

from grammar.abilities.terms import Verb
from rules_engine.citations import Rule
from rules_engine.state.events import Note
from rulings.explaining import actions, chain, combat, exceptions, lasting
from rulings.explaining.moments import PHASES, Moment
from rulings.explaining.phrases import by_player
from rulings.explaining.said import Said

_OPENERS = {
    *(Note.TURN, Note.MULLIGAN, Note.BURN_OUT, Note.WIN, Note.CONCEDE),
    *(Note.REPLACE, Note.NO_RESULT),
    *(Verb.HIDE, Verb.HOLD, Verb.WIN_COMBAT, Verb.END_OF_TURN, *PHASES),
}
_ENDING = (Verb.END_OF_TURN, Verb.HEAL, Note.EXPIRE)
# What the rules do by themselves starts a line, unless it comes straight after one of these.
_OPENERS_UNLESS_AFTER: dict[Rule, tuple[Verb | Note, ...]] = {
    Rule.CHANNEL_PHASE: (Note.TURN, Verb.READY, Verb.CHANNEL_PHASE),
    Rule.EXTRA_RUNE: (Note.TURN, Verb.READY, Verb.CHANNEL_PHASE),
    Rule.DRAW_PHASE: (Note.TURN, Verb.READY, Verb.CHANNEL, Verb.DRAW_PHASE),
    Rule.SHOWDOWN_BEGINS: (Verb.MOVE,),
    Rule.COMBAT_CONTROL: (Verb.WIN_COMBAT, Note.NO_RESULT),
    Rule.COMBAT_HEAL: (Verb.DAMAGE, Verb.KILL),
    Rule.END_OF_TURN_HEAL: _ENDING,
    Rule.THIS_TURN_ENDS: _ENDING,
    Rule.STUN_ENDS: _ENDING,
    Rule.EMPTY_BATTLEFIELD_LOST: (Verb.KILL, Verb.MOVE, Verb.PUT),
    Rule.ADD: (Note.RESOLVE, Verb.ADD),
}


def tell(m: Moment) -> Said:
    verb, rule = m.event.verb, m.event.rule
    said = _verb(m, verb) if isinstance(verb, Verb) else _note(m, verb)
    said = said if isinstance(said, Said) else Said(said, (rule,))
    if said.continues:
        return said
    if m.is_first_effect:
        return Said(f": {said.text}", said.rules)
    replaced = m.follows(Note.REPLACE)
    if replaced and replaced.rule is Rule.REPLACEMENT and replaced.by[0] in m.event.by:
        return Said(f"instead, {said.text}", said.rules, opens=True)
    if verb is Note.NEGATE and m.event.detail is Verb.COMBAT:
        return Said(said.text, said.rules, opens=True)
    apart = rule in _OPENERS_UNLESS_AFTER and not m.follows(*_OPENERS_UNLESS_AFTER[rule])
    return Said(said.text, said.rules, said.opens or apart or verb in _OPENERS)


def _verb(m: Moment, verb: Verb) -> Said | str:
    event = m.event
    match verb:
        case Verb.KILL:
            return actions.kill(m)
        case Verb.BANISH | Verb.RECYCLE | Verb.DISCARD | Verb.BURN | Verb.REVEAL | Verb.LOOK:
            return actions.handle_cards(m)
        case Verb.DRAW:
            return actions.draw(m)
        case Verb.READY | Verb.EXHAUST | Verb.STUN | Verb.BUFF | Verb.SPEND_BUFF:
            return actions.change_status(m)
        case Verb.EMPOWER | Verb.DISEMPOWER | Verb.DETACH:
            return actions.change_status(m)
        case Verb.HEAL:
            return actions.heal(m)
        case Verb.RECALL:
            return actions.recall(m)
        case Verb.CHANNEL:
            return actions.channel(m)
        case Verb.PREDICT:
            return f"{m.who} finishes predicting {event.amount}"
        case Verb.GAIN_POINTS:
            return combat.points(m)
        case Verb.GAIN_XP:
            return f"{m.who} gains {event.amount} XP"
        case Verb.SPEND_XP:
            return by_player(m, f"spends {event.amount} XP")
        case Verb.PLAY:
            return f"{m.what} now counts as played"
        case Verb.CREATE:
            return actions.create(m)
        case Verb.HIDE:
            return f"{m.who} hides {m.in_full} face down at {m.where}"
        case Verb.CHOOSE:
            return f"{m.source} targets {m.what}"
        case Verb.COUNTER:
            return actions.counter(m)
        case Verb.MOVE:
            return actions.move(m)
        case Verb.ATTACH:
            return f"{m.what} {m.agree('attaches', 'attach')} to {m.where}"
        case Verb.DAMAGE:
            return combat.damage(m) if event.cause is Verb.COMBAT else actions.damage(m)
        case Verb.SHRINK:
            return f"this counts as reducing the Might of {m.what}"
        case Verb.MIGHT_REACHES:
            return f"the Might of {m.what} has risen to {event.amount}"
        case Verb.PUT | Verb.LEAVE:
            return actions.put(m)
        case Verb.ADD:
            return actions.add(m)
        case Verb.PAY_POWER:
            return f"{m.who} spends {event.amount} Power"
        case Verb.ATTACK | Verb.DEFEND:
            return combat.designate(m)
        case Verb.CONQUER:
            taken = m.follows(Note.GAIN_BATTLEFIELD)
            return " and conquers" if taken else f"{m.who} conquers {m.where}"
        case Verb.HOLD:
            return f"{m.who} holds {m.where}"
        case Verb.SHOWDOWN:
            return f"a showdown begins at {m.where}, which {m.who} contests"
        case Verb.COMBAT:
            return combat.begin(m)
        case Verb.TIE:
            return f"both sides still have units at {m.where}: a tie"
        case Verb.WIN_COMBAT:
            return f"{m.who} wins the combat"
        case Verb.END_COMBAT:
            return f"the combat at {m.where} ends"
        case Verb.BEGINNING_PHASE | Verb.CHANNEL_PHASE | Verb.DRAW_PHASE | Verb.MAIN_PHASE:
            return f"{m.who}'s {verb.replace('_', ' ').title()} starts"
        case Verb.END_OF_TURN:
            return f"{m.who} ends the turn"
        case _:
            assert_never(verb)


def _note(m: Moment, note: Note) -> Said | str:
    event = m.event
    match note:
        case Note.TURN:
            return f"{m.who}'s turn begins"
        case Note.MULLIGAN:
            return f"{m.who} sets {m.in_full or 'no cards'} aside in the mulligan"
        case Note.TRIGGER:
            return chain.trigger(m)
        case Note.FINALIZE:
            return chain.finalize(m)
        case Note.NOT_FINALIZED:
            return chain.not_finalized(m)
        case Note.PAY:
            played = m.follows(Note.FINALIZE)
            merged = played is not None and played.what == event.what
            return f"; it costs {event.detail}" if merged else f"{m.who} pays {event.detail}"
        case Note.RESOLVE:
            return chain.resolve(m)
        case Note.ENTER:
            return chain.enter(m)
        case Note.PRIORITY:
            return f"{m.who} has priority"
        case Note.PASS_PRIORITY | Note.PASS_FOCUS:
            return chain.passing(m)
        case Note.FOCUS | Note.KEEP_FOCUS:
            return combat.focus(m)
        case Note.CONTEST:
            return f"{m.who} now contests {m.where}"
        case Note.END_SHOWDOWN:
            return combat.end_showdown(m)
        case Note.ASSIGN:
            return combat.assign(m)
        case Note.NO_RESULT:
            return "neither side wins the combat"
        case Note.GAIN_BATTLEFIELD:
            return f"only {m.who} has units at {m.where}, so {m.who} takes control of it"
        case Note.KEEP_BATTLEFIELD:
            fighting = m.event.rule is Rule.CONTROL_KEPT_IN_SHOWDOWN
            until = "the fight for it is over" if fighting else "the chain is empty"
            kept = f"keeps it, and the card hidden there, until {until}"
            return f"{m.who} has no units left at {m.where}, but {kept}"
        case Note.LOSE_BATTLEFIELD:
            return f"{m.who} has no units left at {m.where}, and so loses control of it"
        case Note.NO_FINAL_POINT:
            why = "a conquer gives the last point only if every battlefield was scored this turn"
            return f"{m.who} gets no point: {why}"
        case Note.NO_SCORE:
            return f"{m.who} does not score, because {m.where} cannot be scored twice in a turn"
        case Note.GIVE:
            return lasting.give(m)
        case Note.DELAY:
            return lasting.delay(m)
        case Note.EXPIRE:
            return lasting.expire(m)
        case Note.MISTARGET:
            legal = m.agree("is no longer a legal target", "are no longer legal targets")
            return f"{m.what} {legal}, so that instruction skips {m.agree('it', 'them')}"
        case Note.NEGATE:
            return exceptions.negate(m)
        case Note.REPLACE:
            return exceptions.replace(m)
        case Note.PREVENT:
            return f"{m.source} prevents {event.amount} damage to {m.what}"
        case Note.DOUBLE:
            return f"{m.source} doubles the damage to {m.what}, making it {event.amount}"
        case Note.TAKE_CONTROL:
            return f"{m.who} now controls {m.what}"
        case Note.NEW_CHOICES:
            targets = f", choosing {m.names(event.by)}" if event.by else ""
            return f"{m.who} makes new choices for {m.what}{targets}"
        case Note.NAME:
            return f"{m.who} names {event.detail} for {m.what}"
        case Note.SHOW_OFF:
            return f"{m.who} shows off {m.what or 'nothing'}"
        case Note.CEASE:
            if m.before and m.before.ids == m.ids:
                return f"; {m.agree('as a token, it ceases', 'as tokens, they cease')} to exist"
            tokens = m.agree("is a token, so it ceases", "are tokens, so they cease")
            return f"{m.what} {tokens} to exist"
        case Note.BATTLEFIELD if event.rule is Rule.CREATE:
            return f"{m.who} adds {event.detail} as a new battlefield"
        case Note.BATTLEFIELD:
            return f"{m.who} replaces the card at {m.what} with {event.detail}"
        case Note.EXTRA_TURN:
            return f"{m.who} will take an extra turn after this one"
        case Note.BURN_OUT:
            return f"{m.who}'s deck is empty, so {m.who} burns out"
        case Note.EMPTY_POOL:
            return f"{m.who}'s rune pool empties, and the {event.amount} left in it is lost"
        case Note.CONCEDE:
            return f"{m.who} concedes"
        case Note.WIN:
            why = "has enough points, and " if event.rule is Rule.WIN_IN_CLEANUP else ""
            return f"{m.who} {why}wins the game"
        case _:
            assert_never(note)
