"""The report, and the forms that it takes: text, a picture and a page."""

import base64
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from helpers.report import prose
from helpers.report.findings import Findings
from helpers.report.wording import shown

if TYPE_CHECKING:
    from helpers.plots.picture import Picture

_LINE = 92


@dataclass(frozen=True, repr=False)
class Report(Findings):
    """Displays as text. Its parts are `n`, `classifiers`, `comparisons` and `cautions`."""

    @property
    def sentence(self) -> str:
        """The result, worded for a paper."""
        return prose.sentence(self)

    def plot(self) -> "Picture":
        """The intervals as a picture, which shows itself in a notebook and has `.save(path)`."""
        from helpers.plots.verdict import Bar, report_picture  # Text needs no matplotlib.

        errors = []
        for c in self.classifiers:
            errors.append(Bar((shown(c.name),), c.interval))
            if c.stratified:
                errors.append(Bar((shown(c.name),), c.stratified, "under the priors"))
        pairs = [Bar((shown(c.a), shown(c.b)), c.interval) for c in self.comparisons]
        return report_picture(errors, pairs, self.n)

    def to_html(self) -> str:
        """One page that needs no other file, with the plot in it."""
        svg, caption = self.plot().render("svg")
        plot = {"data": base64.b64encode(svg).decode("ascii"), "alt": caption.alt}
        return render(self, "page.html", plot=plot)

    def __repr__(self) -> str:
        blocks = [_wrapped(prose.reading(self)), *map(_as_text, prose.sections(self))]
        for title, items in (("Verdict", prose.verdicts(self)), ("Cautions", self.cautions)):
            if items:
                blocks.append("\n".join([title, *(_wrapped(item, "  - ") for item in items)]))
        blocks += [f"For a paper\n{_wrapped(self.sentence, '  ')}", _wrapped(prose.ASSUMPTIONS)]
        return "\n\n".join(blocks)


def render(report: Report, template: str, **more: Any) -> str:
    return str(_templates().get_template(template).render(report=report, prose=prose, **more))


@cache
def _templates() -> Any:
    import jinja2

    loader = jinja2.PackageLoader("helpers.report")
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text,
        _LINE,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _as_text(section: prose.Section) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*section.rows, strict=True))
    lines = [
        "  " + "   ".join([name.ljust(first), *map(str.rjust, cells, widths)])
        for name, *cells in section.rows
    ]
    return "\n".join(filter(None, [section.title, *lines, _wrapped(section.note, "  ")]))
