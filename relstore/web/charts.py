"""Where the marks of each chart go. The templates draw them as SVG."""

import math
from dataclasses import dataclass

from relstore.store.queries import Row

NEIGHBOURS = 9  # on each side
ROW_HEIGHT = 40


@dataclass(frozen=True)
class Curve:
    """Shares over time. Periods are spaced evenly, so that thin early decades do not take up the chart."""

    points: list[tuple[float, float, Row]]
    line: str
    band: str  # the intervals, as a polygon
    ticks: list[tuple[float, float]]  # a height and its share


def curve(periods: list[Row], width: int, height: int) -> Curve:
    """There are two periods or more."""
    top = max(period["high"] for period in periods) or 1
    step = _round_step(top / 5)
    xs = [round(width * place / (len(periods) - 1), 1) for place in range(len(periods))]

    def y(share: float) -> float:
        return round(height * (1 - share / top), 1)

    def along(value: str) -> list[str]:
        return [f"{x},{y(period[value])}" for x, period in zip(xs, periods, strict=True)]

    return Curve(
        [(x, y(period["share"]), period) for x, period in zip(xs, periods, strict=True)],
        " ".join(along("share")),
        " ".join(along("high") + along("low")[::-1]),
        [(y(n * step), n * step) for n in range(int(top / step) + 1)],
    )


def neighbourhood(claims: list[Row]) -> tuple[int, list[tuple[int, float, float, Row]]]:
    """The chart's height, and each neighbour's side (-1 for a head, 1 for a tail), place, line width and claim."""
    sides: dict[int, dict[str, Row]] = {-1: {}, 1: {}}
    for claim in claims:
        side = sides[-1 if claim["other"] == claim["head"] else 1]
        if claim["other"] and not claim["negated"] and len(side) < NEIGHBOURS:
            side.setdefault(claim["other"], claim)
    height = ROW_HEIGHT * max(2, *map(len, sides.values()))
    most = max((claim["papers"] for claim in claims), default=1)
    return height, [
        (side, height / 2 + ROW_HEIGHT * (n - (len(found) - 1) / 2), round(1 + 5 * (c["papers"] - 1) / most, 1), c)
        for side, found in sides.items()
        for n, c in enumerate(sorted(found.values(), key=lambda claim: (claim["meaning"] or "~", claim["type"])))
    ]


def _round_step(rough: float) -> float:
    power = 10 ** math.floor(math.log10(rough))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
