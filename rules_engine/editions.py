"""The editions that the engine plays, and every way in which they differ."""

from enum import Enum, auto
from functools import cache

from rules_engine.citations import Rule

EDITIONS = ("1.2", "1.3", "1.4", "1.5")


class Switch(Enum):
    """A behaviour that began with some edition. Before it, the older behaviour applies."""

    __hash__ = object.__hash__  # Enum's own is slow, and switches are looked up all the time

    CONTROL_KEPT_WHILE_CLOSED = auto()
    DESIGNATIONS_KEPT_THROUGH_CONQUER = auto()
    MAY_DECIDED_AT_FINALIZATION = auto()
    FOCUS_STAYS_AFTER_ANY_TRIGGER = auto()
    SHOWDOWN_BECOMES_COMBAT = auto()
    WINNER_MUST_LEAD = auto()
    COUNTERED_CARD_COUNTS_FOR_LEGION = auto()
    LEGION_NEEDS_ANOTHER_CARD = auto()
    DESIGNATIONS_BEFORE_DEATHS = auto()
    DEFLECT_PAID_EACH_TIME = auto()
    STUN_ENDS_IN_CLEANUP = auto()
    POOLS_EMPTY_AT_MAIN_PHASE = auto()
    AFFECTED_CONTROLLER_ORDERS_REPLACEMENTS = auto()
    OWN_POWER_IN_EITHER_DOMAIN = auto()
    COUNTERED_CARD_COUNTS_AS_PLAYED = auto()
    RECALL_IS_NO_RESULT = auto()
    DOUBLING_COUNTS_AT_ASSIGNMENT = auto()
    WINNER_LEADS_EVERY_OPPONENT = auto()
    NEGATED_INSTRUCTION_KEEPS_LINKS = auto()
    SAME_CHOICE_CAN_BE_NEW = auto()
    SCORED_ONCE_PER_TEAM = auto()
    ALLY_EXCEPTION_ONLY_ON_OWN_TURNS = auto()
    CHOSEN_TRIGGERS_ON_TARGETING = auto()
    FOCUS_KEPT_WHEN_COMBAT_JOINS = auto()
    SUBSET_MUST_BE_FILLED = auto()
    HIDDEN_PLAY_EFFECT_NEEDS_SOURCE = auto()
    FACEDOWN_CARD_HAS_NO_KEYWORDS = auto()
    PLAYED_FROM_SURVIVES_CONTROL_CHANGE = auto()


# Each switch's first edition, and the rule that states it.
SWITCHES: dict[Switch, tuple[str, Rule]] = {
    Switch.CONTROL_KEPT_WHILE_CLOSED: ("1.3", Rule.EMPTY_BATTLEFIELD_LOST),
    Switch.DESIGNATIONS_KEPT_THROUGH_CONQUER: ("1.3", Rule.DESIGNATIONS_END),
    Switch.MAY_DECIDED_AT_FINALIZATION: ("1.3", Rule.MAY_TRIGGER),
    Switch.FOCUS_STAYS_AFTER_ANY_TRIGGER: ("1.3", Rule.FOCUS_STAYS_AFTER_TRIGGER),
    Switch.SHOWDOWN_BECOMES_COMBAT: ("1.3", Rule.SHOWDOWN_BECOMES_COMBAT),
    Switch.WINNER_MUST_LEAD: ("1.3", Rule.WIN_IN_CLEANUP),
    Switch.COUNTERED_CARD_COUNTS_FOR_LEGION: ("1.3", Rule.LEGION),
    Switch.LEGION_NEEDS_ANOTHER_CARD: ("1.3", Rule.LEGION),
    Switch.DESIGNATIONS_BEFORE_DEATHS: ("1.3", Rule.LATE_DESIGNATION),
    Switch.DEFLECT_PAID_EACH_TIME: ("1.3", Rule.DEFLECT),
    Switch.STUN_ENDS_IN_CLEANUP: ("1.4", Rule.STUN_ENDS),
    Switch.POOLS_EMPTY_AT_MAIN_PHASE: ("1.4", Rule.POOLS_EMPTY),
    Switch.AFFECTED_CONTROLLER_ORDERS_REPLACEMENTS: ("1.4", Rule.ORDER_REPLACEMENTS),
    Switch.OWN_POWER_IN_EITHER_DOMAIN: ("1.4", Rule.ACCELERATE),
    Switch.COUNTERED_CARD_COUNTS_AS_PLAYED: ("1.4", Rule.PLAYED_CHECKS_FINALIZED),
    Switch.RECALL_IS_NO_RESULT: ("1.4", Rule.NO_RESULT),
    Switch.DOUBLING_COUNTS_AT_ASSIGNMENT: ("1.4", Rule.ASSIGN_DAMAGE),
    # The cleanup step says "any opponent" until 1.5, but 1.4's rules on winning already agree.
    Switch.WINNER_LEADS_EVERY_OPPONENT: ("1.4", Rule.WIN_IN_CLEANUP),
    Switch.NEGATED_INSTRUCTION_KEEPS_LINKS: ("1.5", Rule.IMPOSSIBLE_INSTRUCTION),
    Switch.SAME_CHOICE_CAN_BE_NEW: ("1.5", Rule.NEW_CHOICES),
    Switch.SCORED_ONCE_PER_TEAM: ("1.5", Rule.SCORE_ONCE),
    Switch.ALLY_EXCEPTION_ONLY_ON_OWN_TURNS: ("1.5", Rule.FINAL_POINT),
    Switch.CHOSEN_TRIGGERS_ON_TARGETING: ("1.5", Rule.CHOSEN_TRIGGER),
    Switch.FOCUS_KEPT_WHEN_COMBAT_JOINS: ("1.5", Rule.FOCUS_INTO_COMBAT),
    Switch.SUBSET_MUST_BE_FILLED: ("1.5", Rule.TARGET_SUBSET),
    Switch.HIDDEN_PLAY_EFFECT_NEEDS_SOURCE: ("1.5", Rule.HIDDEN_TARGETS),
    Switch.FACEDOWN_CARD_HAS_NO_KEYWORDS: ("1.5", Rule.FACEDOWN_KEYWORDS),
    Switch.PLAYED_FROM_SURVIVES_CONTROL_CHANGE: ("1.5", Rule.PLAYED_CHECKS_FINALIZED),
}


@cache
def switches_of(edition: str) -> frozenset[Switch]:
    order = EDITIONS.index
    return frozenset(s for s, (since, _) in SWITCHES.items() if order(since) <= order(edition))
