import json
import shutil

import nbformat
import pytest

import gdlab
from gdlab import cli
from gdlab.bundled import NOTEBOOKS
from gdlab.classroom.catalog import list_lessons
from gdlab.exercises.registry import EXERCISES
from gdlab.jupyter.builder import execute_notebook
from gdlab.jupyter.lesson_source import assemble_notebook
from gdlab.jupyter.lessons import copy_lessons
from tests.classroom.nbgrader_course import read_scores, run_nbgrader
from tests.classroom.support import (
    DESCENT,
    GRADIENT,
    LOSS,
    SUMMED_GRADIENT,
    GradingRun,
    fill_answers,
    read_json,
    write_files,
)
from tests.conftest import skip_outside_ci

LESSON = "04_fitting_a_line.ipynb"
REPAIR_DEFINITION = """\
from gdlab.exercises.task import Task
def triple(x):
    return 3 * x
def broken(x):
    return 3 + x
TRIPLE = Task(triple, 4, "Tripling", "Repair it.", [], [(2.0,)], [], broken_version=broken)
"""


def assign(directory, *arguments):
    cli.main(["assign", *map(str, arguments), "--output", str(directory)])


def test_every_lesson_is_valid_homework_that_grades_as_not_attempted(tmp_path):
    lessons = [lesson for lesson in list_lessons() if lesson.exercises]
    assign(tmp_path / "homework", *(lesson.stem for lesson in lessons))
    for path in (tmp_path / "homework").iterdir():
        nbformat.validate(read_json(path))
        assert "Worked solution" not in path.read_text(encoding="utf-8")
    run = GradingRun(tmp_path / "homework", tmp_path / "graded")
    assert [row["exercise"] for row in run.rows if row["result"] == "not-attempted"] == [
        row["exercise"] for row in run.rows
    ]
    assert {row["exercise"] for row in run.rows} == {name for lesson in lessons for name in lesson.exercises}
    assert run.problems == [] and len(run.grades) == 1


def test_homework_names_a_mistake_and_offers_no_solution(tmp_path):
    assign(tmp_path, 4, "--exercises", "gradient")
    document = fill_answers(read_json(tmp_path / LESSON), gradient=SUMMED_GRADIENT)
    notebook = nbformat.reads(json.dumps(document), as_version=4)
    execute_notebook(notebook, tmp_path)
    (answer,) = (cell for cell in notebook.cells if "def my_" in cell.source)
    verdict = answer.outputs[0].data["text/html"]
    assert "Not right yet" in verdict and "Hint 1" in verdict and "Worked solution" not in verdict


def test_assign_removes_the_answers_from_a_solved_lesson(tmp_path):
    solved = fill_answers(read_json(NOTEBOOKS / LESSON), gradient=GRADIENT)
    solved["cells"].append(nbformat.v4.new_code_cell(DESCENT))
    assign(tmp_path / "homework", write_files(tmp_path, {LESSON: solved}) / LESSON)
    text = (tmp_path / "homework" / LESSON).read_text(encoding="utf-8")
    assert "@ X / len(y)" not in text and "alpha * my_gradient" not in text


def test_nbgrader_releases_the_homework_and_gives_the_same_scores(tmp_path):
    if shutil.which("uv") is None:
        skip_outside_ci("no uv on PATH, which supplies nbgrader")
    definitions = write_files(tmp_path, {"mine.py": REPAIR_DEFINITION}) / "mine.py"
    gdlab.load_exercises(definitions)
    repair = EXERCISES["triple"]
    exercises = ["loss", "gradient", "descent", "validate", repair.name, "exam_limit"]
    setup = "import numpy as np, gdlab; gdlab.load_exercises('mine.py'); exam = gdlab.Exam('Ann')"
    source = f"```python\n{setup}\n```\n\n"
    write_files(tmp_path, {"hw.md": source + "\n\n".join(f"!exercise {name}" for name in exercises)})
    nbformat.write(assemble_notebook(tmp_path / "hw.md"), tmp_path / "hw.ipynb")
    assign(
        tmp_path / "source/week",
        tmp_path / "hw.ipynb",
        "--points",
        "loss=0.5,gradient=2,descent=4",
        "--definitions",
        definitions,
    )
    run_nbgrader(tmp_path, "generate_assignment", "week")
    released = tmp_path / "release/week/hw.ipynb"
    code = "\n".join("".join(cell["source"]) for cell in read_json(released)["cells"])
    assert repair.stub in code and EXERCISES["loss"].header in code
    answers = {
        "ann": {"gradient": GRADIENT, "descent": DESCENT, repair.name: repair.solution_source},
        "bo": {"loss": LOSS, "gradient": SUMMED_GRADIENT},
    }
    files = {f"{name}/week/hw.ipynb": fill_answers(read_json(released), **answers[name]) for name in answers}
    write_files(tmp_path / "submitted", files)
    run_nbgrader(tmp_path, "autograde", "week")
    run = GradingRun(tmp_path / "submitted", tmp_path / "graded", "--definitions", definitions)
    totals = {name: float(row["total"]) for name, row in run.grades.items()}
    assert read_scores(tmp_path) == totals == {"ann": 7, "bo": 0.5}
    assert run.results["bo", "validate"] == run.results["bo", repair.name] == "not-attempted"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("99", "no lesson"),
        ("0", "no exercise to assign"),
        ("4 --exercises adam", "'adam'"),
        ("4 --points adam=2", "'adam'"),
        ("4 --points nan", "'nan'"),
        ("4 --points loss=-1", "'loss=-1'"),
        ("4 --definitions absent.py", "no file of exercises"),
        ("3 4", "never replaced"),
    ],
)
def test_assign_refuses_invalid_input_and_writes_nothing(tmp_path, arguments, message):
    write_files(tmp_path, {LESSON: "kept"})
    with pytest.raises(SystemExit, match=message):
        assign(tmp_path, *arguments.split())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.parametrize("add_newer", [False, True])
def test_start_does_not_take_homework_for_an_outdated_lesson(tmp_path, add_newer):
    assign(tmp_path, 4)
    assert copy_lessons(tmp_path, add_newer) == []
    assert [path.name for path in tmp_path.glob("04*")] == [LESSON]
