"""Draws the manual's pictures from the examples' CSV output, and from the table of speeds.

Usage: python3 docs/images/draw.py [PICTURE...]
"""

import csv
import io
import subprocess
import sys
from math import cos, log, log10, pi, sqrt
from pathlib import Path

from svg import BLUE, GREEN, GREY, ORANGE, RED, Axis, Chart, Point

FOLDER = Path(__file__).resolve().parent
Row = dict[str, str]


def run(example: str, *arguments: str) -> list[Row]:
    command = [str(FOLDER.parents[1] / "examples" / "run"), example, "--csv", *arguments]
    return list(csv.DictReader(io.StringIO(subprocess.check_output(command, encoding="utf-8"))))


def points(rows: list[Row], x: str, y: str) -> list[Point]:
    return [(float(row[x]), float(row[y])) for row in rows]


def add_curve(chart: Chart, curve: list[Point], colour: str, name: str, dots: bool = True) -> None:
    chart.line(curve, colour)
    for point in curve if dots else []:
        chart.dot(point, colour, 2.5)
    chart.label(curve[-1], name, colour)


def coin() -> Chart:
    rows = run("coin", "--tosses", "HHH")
    tosses = Axis("the tosses so far", -0.1, 2, names=["H", "HH", "HHH"])
    chart = Chart("Three heads in three tosses", tosses, Axis("chance that the next is heads", 0.5, 1), right=160)
    for column, colour, name in [
        ("maximum_likelihood", RED, "maximum likelihood"),
        ("jeffreys", ORANGE, "Beta(½, ½) prior"),
        ("uniform", BLUE, "Beta(1, 1) prior"),
        ("nearly_fair", GREEN, "Beta(20, 20) prior"),
    ]:
        add_curve(chart, [(i, float(row[column])) for i, row in enumerate(rows)], colour, name)
    return chart


Shares = tuple[float, ...]


def contour(rolls: Shares, fall: float) -> list[Shares]:
    """Where the posterior's log density is that far below its peak. Each ray from the peak crosses it once."""
    peak = [count / sum(rolls) for count in rolls]
    ring = []
    for step in range(90):
        direction = [cos(2 * pi * (step / 90 + face / 3)) for face in range(3)]
        inner, outer = 0.0, 1.0
        for _ in range(30):
            reach = (inner + outer) / 2
            shares = tuple(top + reach * slope for top, slope in zip(peak, direction))
            is_inside = min(shares) > 0 and sum(n * log(top / x) for n, top, x in zip(rolls, peak, shares)) < fall
            inner, outer = (reach, outer) if is_inside else (inner, reach)
        ring.append(shares)
    return ring


def triangle() -> Chart:
    """Under the uniform prior, the density is the likelihood, so this picture needs no program."""
    x, y = Axis("", -0.1, 3.5, names=[]), Axis("", -0.1, 1.03, names=[])
    chart = Chart("Belief about a die with three faces: darker is likelier", x, y, height=311, left=24)
    for panel, rolls in enumerate([(0, 0, 0), (3, 2, 1), (30, 20, 10)]):
        def place(shares: Shares) -> Point:
            return 1.2 * panel + shares[1] + shares[2] / 2, shares[2] * sqrt(3) / 2

        corners = [place(shares) for shares in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
        if sum(rolls) == 0:
            chart.area(corners, BLUE, 0.12)
        else:
            for share_of_peak in 0.02, 0.2, 0.4, 0.6, 0.8:
                chart.area(map(place, contour(rolls, -log(share_of_peak))), BLUE, 0.12 if panel == 1 else 0.3)
        chart.line([*corners, corners[0]], GREY, 1)
        for face, (corner, offset) in enumerate(zip(corners, [(14, 16), (-14, 16), (0, -7)]), 1):
            chart.label(corner, f"face {face}", GREY, "middle", offset)
        caption = f"after the counts {rolls}" if sum(rolls) else "before any roll"
        chart.label(place((0.5, 0.5, 0)), caption, anchor="middle", offset=(0, 44))
    return chart


def ratios() -> Chart:
    rows = run("dice", "--faces", "10")
    x, y = Axis("assumed categories, K", 3, 10), Axis("ratio of K to k", 0, 1.4)
    chart = Chart("The three ratios for the counts (3, 2, 1)", x, y)
    chart.line([(x.low, 1), (x.high, 1)], GREY, 1, dashed=True)
    for kind, colour, anchor in [("unlabelled", BLUE, 4), ("replicate", ORANGE, 2), ("labelled", GREEN, 2)]:
        curve = points(rows, "faces", kind)
        add_curve(chart, curve, colour, "")
        chart.label(curve[anchor], kind, colour, offset=(8, -8))
    return chart


def unseen() -> Chart:
    rows = run("unseen", "--curve")
    (summary,) = run("unseen", "--summary")
    value, lower, upper = ([(log10(draws), y) for draws, y in points(rows, "draws", f"categories{end}")]
                           for end in ("", "_lower", "_upper"))
    sample = (log10(float(summary["draws"])), float(summary["seen"]))
    forest = (log10(21457), 225.0)  # All 50 plots, of which the example has the first.
    top = 500.0  # The band's upper edge rises for ever, and leaves the picture here.
    x = Axis("trees counted", 0, value[-1][0], names=["1", "10", "100", "1000", "10,000"])
    chart = Chart("What would more effort find? The curve and its 95% band", x, Axis("species", 0, top))
    chart.area([*((draws, min(y, top)) for draws, y in upper), *reversed(lower)], BLUE)
    chart.line([point for point in value if point[0] <= sample[0]], BLUE)
    chart.line([point for point in value if point[0] >= sample[0]], BLUE, dashed=True)
    chart.dot(sample, BLUE, 5)
    chart.label(sample, f"the sample: {summary['seen']} species in {summary['draws']} trees", BLUE, "end", (-8, -8))
    chart.dot(forest, RED, 5)
    chart.label(forest, "the whole forest", RED, "end", (-9, 4))
    return chart


def compare() -> Chart:
    rows = run("compare")
    arms = Axis("", len(rows) - 0.5, -0.5, names=[row["arm"] for row in rows])
    chart = Chart("Survival on the Titanic, by class", Axis("rate, with its 95% interval", 0.2, 0.75), arms, height=260)
    for i, row in enumerate(rows):
        lower, rate, upper = (float(row[column]) for column in ("lower", "rate", "upper"))
        chart.line([(lower, i), (upper, i)], BLUE, 3)
        chart.dot((rate, i), BLUE, 5)
        chart.label((rate, i), f"chance of being best: {float(row['chance_best']):.2g}", offset=(-30, -11))
    return chart


def shrink() -> Chart:
    rows = run("shrink")
    x, y = Axis("size of the litter", 0, 18), Axis("share of dead fetuses", -0.03, 1.03)
    chart = Chart("Raw rates (hollow) shrink towards the mean, and most in small litters", x, y, height=400)
    for raw, shrunken in zip(points(rows, "trials", "raw"), points(rows, "trials", "shrunken")):
        chart.line([raw, shrunken], GREY, 1)
        chart.dot(raw, ORANGE, hollow=True)
        chart.dot(shrunken, BLUE, 3)
    return chart


def bandit() -> Chart:
    rows = run("bandit")
    at_random, thompson = ([(0.0, 0.0), *points(rows, "round", y)] for y in ("regret_of_random_play", "regret"))
    x, y = Axis("rounds", 0, at_random[-1][0]), Axis("regret, in successes lost", 0, 1.1 * at_random[-1][1])
    chart = Chart("Thompson sampling learns to play the best of four arms", x, y, right=150)
    add_curve(chart, at_random, RED, "random play", dots=False)
    add_curve(chart, thompson, BLUE, "Thompson sampling", dots=False)
    return chart


def speed() -> Chart:
    """The table of batch forms in performance.md, for GCC."""
    page = (FOLDER.parent / "performance.md").read_text(encoding="utf-8")
    table = page.split("## Batch forms")[1].split("![")[0]
    rows = [line.split("|")[1:-1] for line in table.splitlines() if line.startswith("|")][:1:-1]
    ratios = [[float(cell.split()[0]) for cell in row[2:4]] for row in rows]
    x = Axis("times as fast as the peer", 0, 1.12 * max(max(row) for row in ratios))
    y = Axis("", -0.6, len(rows) - 0.4, names=[row[0].replace("`", "").strip() for row in rows])
    chart = Chart("Speed of the batch forms", x, y, height=500, left=300)
    for j, (name, colour) in enumerate([("AVX2", BLUE), ("SSE2", ORANGE)]):
        for i, row in enumerate(ratios):
            middle = i + 0.4 * (0.5 - j)
            chart.box((0, middle - 0.17), (row[j], middle + 0.17), colour)
            chart.label((row[j], middle), f"{row[j]:g}", colour, offset=(4, 4))
        chart.label((0.75 * x.high, 1 - 0.6 * j), name, colour)
    return chart


if __name__ == "__main__":
    pictures = {draw.__name__: draw for draw in (coin, triangle, ratios, unseen, compare, shrink, bandit, speed)}
    for picture in sys.argv[1:] or pictures:
        pictures[picture]().save(FOLDER / f"{picture}.svg")
