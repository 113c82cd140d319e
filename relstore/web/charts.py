"""Where the marks of each chart go. The templates draw them as SVG."""

import math
from dataclasses import dataclass

from relstore.store.queries import Row

NEIGHBOURS = 9  # on each side
ROW_HEIGHT = 40


@dataclass(frozen=True)
class Curve:
    """Shares over time. A period stands at the middle of its years."""

    points: list[tuple[float, float, Row]]
    line: str
    band: str  # the intervals, as a polygon
    shares: list[tuple[float, float]]  # the ticks: a place and a value
    years: list[tuple[float, int]]


def curve(periods: list[Row], width: int, height: int, *, to_scale: bool = True) -> Curve:
    """Without `to_scale`, periods are spaced evenly."""
    times = [(p["first_year"] + p["last_year"]) / 2 if to_scale else place for place, p in enumerate(periods)]
    first, last = times[0], times[-1]
    highest = max(period["high"] for period in periods) or 1
    step = _round_step(highest / 4)
    top = min(math.ceil(highest / step) * step, 1) if to_scale else highest

    def x(time: float) -> float:
        return round(width * (time - first) / ((last - first) or 1), 1)

    def y(share: float) -> float:
        return round(height * (1 - share / top), 1)

    def along(value: str) -> list[str]:
        return [f"{x(time)},{y(period[value])}" for time, period in zip(times, periods, strict=True)]

    years = int(max(_round_step((last - first) / 6 or 1), 1))
    return Curve(
        [(x(time), y(period["share"]), period) for time, period in zip(times, periods, strict=True)],
        " ".join(along("share")),
        " ".join(along("high") + along("low")[::-1]),
        [(y(n * step), n * step) for n in range(int(top / step + 1e-9) + 1)],
        [(x(year), year) for year in range(math.ceil(first / years) * years, int(last) + 1, years)],
    )


def neighbourhood(claims: list[Row]) -> tuple[int, list[tuple[int, float, float, Row]]]:
    """The chart's height, and for each neighbour: its side (-1 for a head, 1 for a tail), place, line width and claim."""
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
