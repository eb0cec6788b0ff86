"""The `true-error` command: its subcommands, one file each."""

import click

from helpers.course.build import build
from helpers.course.grade import grade
from helpers.course.lab import lab
from helpers.course.present import present
from helpers.course.report import report


@click.group()
@click.version_option(package_name="true-error")
def main() -> None:
    """True Error: a course on how good a classifier really is."""


main.add_command(lab)
main.add_command(present)
main.add_command(build)
main.add_command(grade)
main.add_command(report)
