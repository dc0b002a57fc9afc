"""A small charting kit that writes SVG."""

from dataclasses import dataclass
from html import escape
from math import ceil, floor, log10
from pathlib import Path
from typing import Iterable, Optional, Sequence

Point = tuple[float, float]

# Okabe and Ito's colours, which stay distinct to colour-blind readers.
BLUE, ORANGE, GREEN, RED, PINK = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7"
INK, GREY, FAINT = "#24292f", "#6e7781", "#e6e9ed"


@dataclass
class Axis:
    """Its ticks are round numbers, unless `names` gives a name to each of 0, 1, 2, ... An empty list gives none."""

    label: str
    low: float
    high: float
    names: Optional[Sequence[str]] = None

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def ticks(self) -> list[tuple[float, str]]:
        if self.names is not None:
            return list(enumerate(self.names))
        low, high = sorted((self.low, self.high))
        decade = 10.0 ** floor(log10((high - low) / 8))
        step = next(decade * factor for factor in (1, 2, 5, 10) if (high - low) / (decade * factor) <= 8)
        return [(i * step, f"{i * step:g}") for i in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


class Chart:
    """Positions are in the units of the axes; sizes and offsets are in pixels."""

    def __init__(self, title: str, x: Axis, y: Axis, height: int = 340, left: int = 72, right: int = 24) -> None:
        self.title, self.x, self.y = title, x, y
        self.width, self.height = 720, height
        self.left, self.right, self.top, self.bottom = left, self.width - right, 48, height - 52
        self.parts: list[str] = []
        self._draw_axes()

    def line(self, points: Iterable[Point], colour: str, width: float = 2, dashed: bool = False) -> None:
        dashes = ' stroke-dasharray="5 4"' if dashed else ""
        style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"{dashes}'
        self.parts.append(f'<polyline points="{self._path(points)}" {style}/>')

    def area(self, points: Iterable[Point], colour: str, opacity: float = 0.15) -> None:
        self.parts.append(f'<polygon points="{self._path(points)}" fill="{colour}" fill-opacity="{opacity}"/>')

    def box(self, corner: Point, opposite: Point, colour: str, opacity: float = 1) -> None:
        self.area([corner, (corner[0], opposite[1]), opposite, (opposite[0], corner[1])], colour, opacity)

    def dot(self, point: Point, colour: str, radius: float = 3.5, hollow: bool = False) -> None:
        x, y = self._pixel(point)
        fill = "white" if hollow else colour
        self.parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}" stroke="{colour}"/>')

    def label(self, point: Point, text: str, colour: str = INK, anchor: str = "start", offset: Point = (8, 4)) -> None:
        x, y = self._pixel(point)
        self._text((x + offset[0], y + offset[1]), text, colour, anchor)

    def save(self, path: Path) -> None:
        size = f'width="{self.width}" height="{self.height}"'
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} {self.height}" role="img"'
            ' font-family="Helvetica, Arial, sans-serif" font-size="13">',
            f"<title>{escape(self.title)}</title>",
            f'<rect {size} rx="6" fill="white"/>',
            *self.parts,
            "</svg>\n",
        ]
        path.write_text("\n".join(lines), encoding="utf-8")

    def _draw_axes(self) -> None:
        x, y = self.x, self.y
        self._text((16, 26), self.title, INK, "start", ' font-size="15" font-weight="bold"')
        for value, text in x.ticks():
            self.line([(value, y.low), (value, y.high)], FAINT, 1)
            self.label((value, y.low), text, GREY, "middle", (0, 18))
        for value, text in y.ticks():
            if y.names is None:
                self.line([(x.low, value), (x.high, value)], FAINT, 1)
            self.label((x.low, value), text, GREY if y.names is None else INK, "end", (-8, 4))
        self._text(((self.left + self.right) / 2, self.height - 12), x.label, GREY, "middle")
        self._text((-(self.top + self.bottom) / 2, 22), y.label, GREY, "middle", ' transform="rotate(-90)"')

    def _pixel(self, point: Point) -> Point:
        return (
            self.left + self.x.share(point[0]) * (self.right - self.left),
            self.bottom - self.y.share(point[1]) * (self.bottom - self.top),
        )

    def _path(self, points: Iterable[Point]) -> str:
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in map(self._pixel, points))

    def _text(self, pixel: Point, text: str, colour: str, anchor: str, style: str = "") -> None:
        place = f'x="{pixel[0]:.1f}" y="{pixel[1]:.1f}" text-anchor="{anchor}"'
        self.parts.append(f'<text {place} fill="{colour}"{style}>{escape(text)}</text>')
