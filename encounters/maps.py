"""The battlefield as it is drawn: a frame that holds the fighters, and a size for their tokens."""

from rules.data import Data
from rules.view import Marker, Scene

MARGIN = 4  # yards around the outermost fighters
NARROWEST, SHAPE = 24, 1.6  # yards; width to height
GRID_STEPS = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1000)
MOST_SQUARES = 40


class Token(Data, frozen=True):
    marker: Marker
    letters: str


class Map(Data, frozen=True):
    scene: Scene
    tokens: tuple[Token, ...]
    view_box: str
    unit: float  # a token's radius in yards, so that it stays readable however wide the frame
    grid: int
    fight: str


def map_of(scene: Scene, fight: str, *, whole: bool) -> Map:
    """With `whole`, the frame takes in all of the picture, so that a token can go anywhere."""
    xs = [x for m in scene.markers for x in (m.at.x - MARGIN, m.at.x + MARGIN)]
    ys = [y for m in scene.markers for y in (m.at.y - MARGIN, m.at.y + MARGIN)]
    if not scene.markers or (whole and scene.battlefield.picture):
        xs += [0, scene.battlefield.width]
        ys += [0, scene.battlefield.height]
    width = max(max(xs) - min(xs), (max(ys) - min(ys)) * SHAPE, NARROWEST)
    height = width / SHAPE
    left, top = (max(xs) + min(xs) - width) / 2, (max(ys) + min(ys) - height) / 2
    return Map(
        scene,
        tuple(Token(marker, _letters(marker.name)) for marker in scene.markers),
        " ".join(f"{number:.1f}" for number in (left, top, width, height)),
        round(max(width / 42, 0.7), 2),
        next((step for step in GRID_STEPS if width / step <= MOST_SQUARES), GRID_STEPS[-1]),
        fight,
    )


def _letters(name: str) -> str:
    """
    >>> _letters("Raven"), _letters("Guard 12"), _letters("Attack dog 1")
    ('Ra', 'G12', 'Ad1')
    """
    words = name.split() or ["?"]
    number = words.pop()[:2] if len(words) > 1 and words[-1].isdigit() else ""
    initials = "".join(word[0] for word in words[:2])
    return initials + number if number or len(words) > 1 else words[0][:2]
