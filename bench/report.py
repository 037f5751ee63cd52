"""Figures, their targets, and the Markdown table that shows them."""

from dataclasses import dataclass
from typing import Literal

HEADER = (
    "| Measurement | Ours | Theirs | Ratio | Target | Result | Our nodes | Their nodes |\n"
    "|---|--:|--:|--:|---|---|--:|--:|"
)


@dataclass(frozen=True)
class Target:
    """A limit on our figure, or on the ratio of theirs to ours."""

    kind: Literal["at most", "times better", "times theirs"]
    limit: float

    def met(self, ours: float, theirs: float | None) -> bool | None:
        """Whether the target is met; None if that takes a rival's figure and there is none."""
        if self.kind == "at most":
            return ours <= self.limit
        if theirs is None:
            return None
        if self.kind == "times better":
            return ours * self.limit <= theirs
        return ours <= theirs * self.limit

    def describe(self, unit: str) -> str:
        if self.kind == "at most":
            return f"at most {quantity(self.limit, unit)}"
        if self.kind == "times better":
            return f"ratio at least {self.limit:g}"
        return f"at most {self.limit:g} x theirs"


def at_most(limit: float) -> Target:
    """Our figure is at most `limit`, in the row's unit."""
    return Target("at most", limit)


def times_better(factor: float) -> Target:
    """Their figure is at least `factor` times ours."""
    return Target("times better", factor)


def times_theirs(factor: float) -> Target:
    """Our figure is at most `factor` times theirs."""
    return Target("times theirs", factor)


@dataclass(frozen=True)
class Row:
    """One figure, where less is better, beside a rival's if one was run."""

    name: str
    ours: float
    theirs: float | None = None
    target: Target | None = None
    unit: str = "s"
    our_nodes: int | None = None
    their_nodes: int | None = None

    @property
    def result(self) -> str:
        if self.target is None:
            return ""
        met = self.target.met(self.ours, self.theirs)
        return "no rival" if met is None else "met" if met else "**missed**"

    def markdown(self) -> str:
        return line(
            self.name,
            quantity(self.ours, self.unit),
            "" if self.theirs is None else quantity(self.theirs, self.unit),
            f"{self.theirs / self.ours:.2f}" if self.theirs is not None and self.ours else "",
            self.target.describe(self.unit) if self.target else "",
            self.result,
            count(self.our_nodes),
            count(self.their_nodes),
        )


def line(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def remark(name: str, text: str) -> str:
    """The line of a measurement that gave no figure."""
    return line(name, "", "", "", "", text, "", "")


def quantity(value: float, unit: str) -> str:
    if unit == "s" and value < 0.1:
        return f"{value * 1000:.3g} ms"
    digits = f"{value:,.0f}" if value >= 1000 else f"{value:.{3 if unit in ('s', 'MB') else 4}g}"
    return f"{digits} {unit}".strip()


def count(nodes: int | None) -> str:
    return "" if nodes is None else f"{nodes:,}"
