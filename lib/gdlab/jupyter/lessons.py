"""The bundled lessons, and a learner's copies of them."""

import json
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path

lazy import nbformat

from gdlab.bundled import NOTEBOOKS

LESSON_STEM_PATTERN = "[0-9][0-9]_*"
EXTRA_HEADING = "Extra, if you have time"
DEFAULT_DIRECTORY = "gdlab-lessons"
KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}


def list_bundled_lessons() -> list[Path]:
    """Return the paths of the bundled notebooks, in lesson order."""
    return sorted(NOTEBOOKS.glob(f"{LESSON_STEM_PATTERN}.ipynb"))


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """Return the notebook at `path`, or raise `ValueError` if the file is not one."""
    try:
        return nbformat.read(path, as_version=4)
    except ValueError, AttributeError, nbformat.ValidationError:
        raise ValueError(f"{path} is not a Jupyter notebook.") from None


def add_definitions_argument(parser: ArgumentParser) -> None:
    """Add the `--definitions` option, which every command that handles exercises has."""
    parser.add_argument(
        "--definitions",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="a Python file that defines your own exercises; may be repeated",
    )


def _read_course_metadata(notebook_path: Path) -> dict[str, object]:
    """Return the metadata that edits and saves preserve: the builder's `revision`, and homework's `points`."""
    try:
        return dict(json.loads(notebook_path.read_bytes())["metadata"]["gdlab"])
    except OSError, ValueError, KeyError, TypeError:
        return {}


def _copy_if_absent(source: Path, destination: Path) -> None:
    content = source.read_bytes()
    with suppress(FileExistsError), destination.open("xb") as file:
        file.write(content)


def copy_lessons(directory: Path, add_newer: bool) -> list[str]:
    """Copy the lessons that `directory` lacks, and never overwrite a file.

    Parameters
    ----------
    directory : Path
        The destination, which is created if necessary.
    add_newer : bool
        Whether to copy a lesson as `NAME.new-REVISION.ipynb` when the learner's copy has another revision.
        Homework has a revision of its own, and is never outdated.

    Returns
    -------
    list of str
        The names of the outdated copies or, with `add_newer`, of the files added beside them.
    """
    directory.mkdir(parents=True, exist_ok=True)
    outdated_names = []
    for lesson in list_bundled_lessons():
        learner_copy, revision = directory / lesson.name, _read_course_metadata(lesson)["revision"]
        newer_copy = learner_copy.with_stem(f"{lesson.stem}.new-{revision}")
        _copy_if_absent(lesson, learner_copy)
        metadata = _read_course_metadata(learner_copy)
        if metadata.get("revision") != revision and "points" not in metadata and not newer_copy.exists():
            if add_newer:
                _copy_if_absent(lesson, newer_copy)
            outdated_names.append(newer_copy.name if add_newer else learner_copy.name)
    return outdated_names
