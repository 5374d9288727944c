"""Bulleted modes: "choose one"."""

from grammar.abilities.effects import Effect, Fresh, Give, Modes
from grammar.abilities.references import Role
from grammar.cards.build import gifts
from grammar.cards.build.actions import duration
from grammar.cards.build.choosing import things
from grammar.cards.build.flow import paragraph
from grammar.cards.build.phrase import as_set
from grammar.cards.build.scene import Scene, sequence
from grammar.cards.build.tables import number, order, said, subtrees
from grammar.cards.refusal import require
from grammar.cards.syntax import Parse


def _bulleted(scene: Scene, tree: Parse) -> Effect:
    with scene.aside(), scene.block(deed=None, unpicked=[], shown=scene.shown) as found:
        paragraph(scene, tree)
    return sequence(found)


@order.rule
def choose_mode(scene: Scene, count: Parse, freshness: Parse | None, first: Parse | None) -> None:
    require(scene.actor is Role.YOU and scene.targeting, "modes are chosen with the targets")
    options = [_bulleted(scene, first)] if first else []
    lines = scene.sheet.lines
    # Copied text often loses its bullets. Each line of instructions is then a mode.
    unmarked = not first and lines and lines[0].opens_paragraph and lines[0].tree.data != "mode"
    while bullet := scene.sheet.take("instruction" if unmarked else "mode", anywhere=True):
        options.append(_bulleted(scene, subtrees(bullet)[0]))
    fresh = None
    if freshness:
        fresh = Fresh.THIS_TURN if "turn" in said(freshness) else Fresh.THIS_ITEM
    scene.emit(Modes(tuple(options), fresh=fresh, count=number(count)))


@order.rule
def choose_gift(scene: Scene, tree: Parse, lasts: Parse) -> None:
    to, span = things(scene, tree, on_board=True), duration(scene, lasts)
    assert span is not None
    options = []
    while bullet := scene.sheet.take("gift_mode", anywhere=True):
        given = gifts.changes(scene, to, subtrees(bullet)[0])
        options.append(Give(as_set(to), tuple(given), span))
    scene.emit(Modes(tuple(options)))
