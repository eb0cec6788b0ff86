"""`true-error grade`: marks a class's notebooks against a solution."""

import contextlib
import math
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from helpers.course.grading.records import Limits, Result, Submission

if TYPE_CHECKING:
    from helpers.course.exercise_sets.scheme import Scheme

_SECONDS = click.FloatRange(0, 86_400, min_open=True)


@click.command(context_settings={"show_default": True})
@click.argument("solution", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="grades",
    help="The folder for grades.csv, summary.html and feedback/.",
)
@click.option("--timeout", type=_SECONDS, default=30, help="Seconds for one cell or check.")
@click.option("--total-timeout", type=_SECONDS, default=600, help="Seconds for one submission.")
@click.option("--memory", type=click.IntRange(200), default=2000, help="MB for one submission.")
@click.option("--jobs", type=click.IntRange(1), help="Submissions at once.  [default: one a core]")
def grade(
    solution: Path,
    submissions: Path,
    out: Path,
    timeout: float,
    total_timeout: float,
    memory: int,
    jobs: int | None,
) -> None:
    """Grade SUBMISSIONS, a folder with a notebook or a folder for each student.

    This runs the students' code with your rights. It is not a sandbox: use a container or a
    spare account.
    """
    from helpers.course.exercise_sets.reader import read_scheme
    from helpers.course.grading import reports
    from helpers.course.grading.submissions import find

    scheme = read_scheme(solution)
    if not scheme.checks:
        raise click.ClickException(
            f"{solution} has no checks. Under each answer, add a cell that tests it with `assert`."
        )
    if math.isnan(timeout + total_timeout):
        raise click.ClickException("--timeout and --total-timeout must be numbers.")
    if out.resolve() == submissions.resolve():
        raise click.ClickException("--out must not be the folder of submissions itself.")
    try:
        found, ignored = find(submissions, {out.resolve(), solution.resolve()})
        if not any(submission.files for submission in found):
            raise click.ClickException(f"There are no submissions (.ipynb) in {submissions}.")
        if submissions.is_file() and submissions.suffix.lower() == ".zip":
            raise click.ClickException(f"Unpack {submissions}, and give the folder.")
        # Find out now, and not after the whole class has run.
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
        results = _run(found, scheme, Limits(timeout, total_timeout, memory), jobs)
        reports.write(results, scheme, ignored, out)
    except OSError as error:
        advice = " If a spreadsheet has it open, close that." * ("grades.csv" in str(error))
        raise click.ClickException(f"{error}.{advice}") from None

    width = max(len(check.name) for check in scheme.checks)
    graded = sum(bool(result.marks) for result in results)
    for check in scheme.checks:
        correct = reports.tally(check, results).statuses["correct"]
        click.echo(f"{check.name:{width}}  {correct} of {graded} correct")
    noted = sum(bool(reports.notes(result)) for result in results)
    click.echo(f"Graded {graded} of {len(results)} submissions. With notes to read: {noted}.")
    if ignored:
        click.echo(f"Files ignored, as not notebooks: {len(ignored)}. The summary lists them.")
    click.echo(f"Wrote grades.csv, summary.html and feedback/ in {click.format_filename(out)}.")


def _run(
    found: list[Submission], scheme: "Scheme", limits: Limits, jobs: int | None
) -> list[Result]:
    import joblib
    import psutil
    from tqdm import tqdm

    from helpers.course.grading.rehearsal import require_full_marks
    from helpers.course.grading.workers import grade_all

    room = int(psutil.virtual_memory().available / 1e6 / limits.megabytes)
    jobs = jobs or max(1, min(joblib.cpu_count(), room))
    # The solution goes first. If it fails here, no student's zero would mean anything.
    everyone = [Submission("solution", [scheme.path]), *found]
    results = {}
    with (
        contextlib.closing(grade_all(everyone, scheme, limits, jobs)) as finished,
        tqdm(total=len(found), unit="submission") as progress,
    ):
        for index, result in finished:
            if index == 0:
                require_full_marks(result, scheme)
            else:
                results[index] = result
                progress.update()
    return [results[index] for index in sorted(results)]
