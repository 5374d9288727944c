"""The words that the parser knows, by their part in a sentence."""


def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


JOINTS = words_of(", and but so if then after before that")
HELPERS = words_of("does can be have get must not want about-to")
PREPOSITIONS = words_of("to into on at in from for with without by off against beside of as")
ADVERBS = words_of(
    """in-response this-turn at-once now later earlier last-turn together twice again alone there
    out back self first instead less more free cheaper before-damage for-free to-hide total"""
)

PLAYERS = words_of("i me they opponent")
PRONOUNS = words_of("it that this he she him her them self")
DETERMINERS = words_of("a the that this my their his her its opponent no both all another")
QUALIFIERS = words_of("own only other same new first second third fourth extra full big small some")
KEYWORDS = words_of(
    "tank backline ganking ambush assault shield deflect temporary accelerate legion deathknell"
)
ADJECTIVES = words_of("enemy friendly hidden faceup plain empty mighty ready occupied")
ADJECTIVES |= words_of("undamaged unbuffed unattached")
# As in "a stunned unit" and "the attacking unit".
PARTICIPLES = words_of("stun buff exhaust equip damage empower attack defend repeat counter")
TOKENS = words_of("recruit sprite sand-soldier mech bird gold token")
SPELLS = words_of(
    """spell reaction action kill-spell damage-spell pump-spell counter-spell bounce-spell
    stun-spell move-spell"""
)
THINGS = TOKENS | SPELLS | words_of("unit gear equipment card something attacker defender poro")
THINGS |= words_of("mine theirs one legend copy")
PLACES = words_of("base battlefield hand trash deck champion-zone board")
TIMES = words_of("turn showdown combat fight turn-end their-end my-start their-start main-phase")
ABILITIES = words_of(
    """trigger ability activated play-effect attack-trigger defend-trigger conquer-trigger
    hold-trigger move-trigger deathknell temporary-trigger"""
)
# What an effect gives or does, as in "do I get the draw".
GAINS = words_of(
    """damage combat-damage point hold-point conquer-point buff pump shrink rune xp draw might
    discount energy power stun hold conquer game win control additional-cost target kill attack
    move double-hit nothing cost"""
)
VERBS = words_of(
    """play flip use activate exhaust hide equip respond move attack defend fight hold conquer
    target repeat accelerate end-turn put kill stun bounce banish recall ready buff pump shrink
    damage deal take hit heal counter steal discard draw channel score make make-me save stop bypass
    trigger die survive enter keep lose pay cost count work resolve mistarget trade win revive stay
    swap start give enable sit wear control empower see recycle fetch dodge
    ambush beat let add-to have-it"""
)
KNOWN = JOINTS | HELPERS | PREPOSITIONS | ADVERBS | PLAYERS | PRONOUNS | DETERMINERS | QUALIFIERS
KNOWN |= KEYWORDS | ADJECTIVES | THINGS | PLACES | TIMES | ABILITIES | GAINS | VERBS
