"""The explorer's front end in JupyterLab: frames drawn ahead, input, keyboard, layout and loss of the kernel."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gdlab.explorers.demos import build_spec
from tests.browser.harness import (
    KERNEL,
    enter_value,
    evaluate_in_kernel,
    execute_command,
    get_slider,
    open_notebook,
    run_all,
    show_cell,
    shut_down_kernel,
    start_lab,
    wait_for_kernel,
    write_notebook,
)

# Holds back the page's messages to the kernel, as a busy kernel would, until `releaseMessages` is called.
HOLD_MESSAGES = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (data) { held.push([this, data]) };
    window.releaseMessages = () => {
        WebSocket.prototype.send = send;
        for (const [socket, data] of held) socket.send(data);
    };
}"""


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return tmp_path_factory.mktemp("learner") / "lessons"


@pytest.fixture
def open_explorer(page, server, directory, request):
    """Return a function that displays an expression as `explorer`. An error in the page fails the test."""
    errors = []

    def open_explorer(expression, setup=""):
        name = f"{request.node.originalname}.ipynb"
        write_notebook(
            directory / name, [f"from gdlab import explore\n{setup}\n(explorer := {expression})", "0"]
        )
        open_notebook(page, server, name)
        page.on("pageerror", lambda error: errors.append(error.stack))
        run_all(page)
        cell = show_cell(page, "explorer :=")
        expect(cell.locator(".gd-overlay svg")).to_be_visible()
        return cell

    yield open_explorer
    assert errors == []
    shut_down_kernel(page)


def wait_for_prefetch(page):
    """Each reply triggers the next request, so a slider's frames are complete once the kernel stays idle."""
    page.evaluate(f"() => {KERNEL}.anyMessage.connect(() => {{ window.messageCount += 1 }})")
    while True:
        page.evaluate("window.messageCount = 0")
        page.wait_for_timeout(500)
        if page.evaluate(f"messageCount === 0 && {KERNEL}.status === 'idle'"):
            return


def draw_caption(name, **settings):
    spec = build_spec(name)
    return spec.draw(**spec.default_settings | settings).caption


def test_slider_and_play_use_frames_drawn_ahead_and_a_missing_frame_waits(page, open_explorer):
    cell = open_explorer("explore.parabola()")
    caption, stage, steps = cell.locator(".gd-caption"), cell.locator(".gd-stage"), get_slider(cell, "Steps")
    steps.focus()
    wait_for_prefetch(page)
    page.evaluate(HOLD_MESSAGES)
    steps.press("End")
    expect(caption).to_have_text(draw_caption("parabola", steps=50))
    for _ in range(4):
        steps.press("ArrowLeft")
    expect(caption).to_have_text(draw_caption("parabola", steps=46))
    cell.get_by_role("button", name="Play").press("Enter")
    expect(caption).to_have_text(draw_caption("parabola", steps=50))
    expect(steps).to_have_attribute("aria-valuenow", "50.0")

    # The reply for the first of these moves arrives when the settings are already those of the second.
    get_slider(cell, "Learning rate").press("Home")
    steps.press("Home")
    expect(stage).to_have_attribute("aria-busy", "true")
    stage.evaluate("""stage => new MutationObserver(
        () => (window.captions ??= new Set()).add(stage.querySelector(".gd-caption").textContent)
    ).observe(stage, {childList: true})""")
    page.evaluate("releaseMessages()")
    expected = draw_caption("parabola", alpha=0.01, steps=0)
    expect(caption).to_have_text(expected)
    assert page.evaluate("[...captions]") == [expected]
    assert evaluate_in_kernel(page, "explorer.settings") == {"alpha": 0.01, "steps": 0, "start": 2}
    assert evaluate_in_kernel(page, "explorer.caption") == expected

    evaluate_in_kernel(page, "explorer.set(alpha=0.123, steps=7).name")
    expect(caption).to_have_text(draw_caption("parabola", alpha=0.123, steps=7))
    expect(cell.get_by_label("α =")).to_have_value("0.123")
    expect(steps).to_have_attribute("aria-valuenow", "7.0")


def test_first_move_of_another_slider_needs_no_kernel(page, open_explorer):
    cell = open_explorer("explore.parabola()")
    get_slider(cell, "Steps").press("End")
    wait_for_prefetch(page)
    page.evaluate(HOLD_MESSAGES)
    get_slider(cell, "Start").press("ArrowLeft")
    start = float(cell.get_by_label("x₀ =").input_value())
    assert start < 2
    expect(cell.locator(".gd-stage")).not_to_have_attribute("aria-busy", "true")
    expect(cell.locator(".gd-caption")).to_have_text(draw_caption("parabola", steps=50, start=start))
    page.evaluate("releaseMessages()")


def test_frames_of_a_learners_function_expire_when_a_cell_can_have_changed_it(page, open_explorer):
    setup = "result = [1, 2]\ndef descend(X, y, theta, alpha, steps):\n    return result"
    cell = open_explorer("explore.your_descent(descend)", setup)
    caption, rate = cell.locator(".gd-caption"), get_slider(cell, "Learning rate")
    rate.focus()
    wait_for_prefetch(page)
    previous_caption = caption.inner_text()
    page.evaluate(HOLD_MESSAGES)
    rate.press("Home")
    expect(caption).not_to_have_text(previous_caption)
    expect(caption).to_contain_text("yours is at (1, 2)")
    page.evaluate("releaseMessages()")

    cell.locator(".cm-content").click()
    evaluate_in_kernel(page, "result.reverse()")
    rate.press("ArrowRight")
    expect(caption).to_contain_text("yours is at (2, 1)")
    previous_caption = caption.inner_text()
    rate.press("Home")
    expect(caption).not_to_have_text(previous_caption)
    expect(caption).to_contain_text("yours is at (2, 1)")


def test_on_demand_draw_is_called_only_for_displayed_settings(page, open_explorer):
    setup = """
from gdlab.explorers.explorer import Explorer
spec, calls = explore.parabola().spec, []
draw = lambda **settings: calls.append(settings) or spec.draw(**settings)"""
    cell = open_explorer("Explorer('own', '', spec.picture, draw, spec.controls, {})", setup)
    get_slider(cell, "Steps").press("ArrowLeft")
    wait_for_prefetch(page)
    assert evaluate_in_kernel(page, "[settings['steps'] for settings in calls]") == [3, 2]


@pytest.mark.parametrize("expression", ["explore.parabola()", "explore.your_data()"])
def test_running_a_cell_again_frees_the_previous_explorer_in_the_page(page, open_explorer, expression):
    cell = open_explorer(expression)
    root = "cell.querySelector('.gd-explorer')"
    cell.evaluate(f"cell => {{ window.firstRoot = new WeakRef({root}) }}")
    for _ in range(3):
        execute_command(page, "notebook:run-cell")
        expect(cell.locator(".gd-overlay svg")).to_be_visible()
    page.wait_for_timeout(2500)  # longer than every timer that an explorer starts
    page.request_gc()
    assert page.evaluate("firstRoot.deref() === undefined")


def test_typed_values_are_read_or_refused_and_saving_survives_play(page, open_explorer, directory):
    cell = open_explorer("explore.divergence_cliff()")
    enter_value(cell, "Steps", "1e6")
    enter_value(cell, "Learning rate", "1/100000")
    enter_value(cell, "Steps", "2.7")
    expect(cell.get_by_role("alert")).to_have_text("Steps must be a whole number, not 2.7.")
    expect(cell.get_by_label("k =")).to_have_value("1,000,000")
    expect(cell.get_by_role("slider", name="Learning rate α")).to_have_attribute("aria-valuetext", "1e-5")
    assert evaluate_in_kernel(page, "explorer.caption") == draw_caption(
        "divergence_cliff", alpha=1e-5, steps=10**6
    )

    cell.get_by_label("k =").fill("3")
    cell.get_by_role("button", name="SVG").click()
    expect(cell.get_by_role("status")).to_contain_text("Saved")
    assert "after 3 steps" in (directory / "divergence_cliff.svg").read_text(encoding="utf-8")
    cell.get_by_role("button", name="Play").click()
    cell.get_by_role("button", name="PNG").click()
    expect(cell.get_by_role("status")).to_contain_text("Saved divergence_cliff.png")
    expect(cell.get_by_label("k =")).not_to_have_value(cell.get_by_label("k =").input_value())
    expect(cell.get_by_role("status")).to_contain_text("Saved")

    execute_command(page, "notebook:run-cell")
    expect(cell.get_by_label("k =")).to_have_value("10,000")
    wait_for_prefetch(page)  # never returns if the old player is still running
    expect(cell.get_by_role("button", name="Play")).to_be_visible()


def get_center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("width", [1280, 600])
def test_start_follows_the_pointer_and_the_arrow_keys(page, open_explorer, width):
    cell = open_explorer("explore.fitting_a_line()")
    page.set_viewport_size({"width": width, "height": 720})
    expect(cell.locator(".gd-tile")).to_have_count(3 if width == 600 else 1)
    assert 14 * cell.locator(".gd-sheet").first.bounding_box()["width"] / 900 >= 11  # the text size in pixels
    handle = cell.get_by_role("button", name=re.compile("^Start: "))
    page.keyboard.press("Shift")  # Any input ends the scrolling that reveals a new explorer.
    cell.locator(".gd-drag-area").evaluate("area => area.scrollIntoView({block: 'center'})")
    handle.hover()
    page.mouse.down()
    target = get_center(cell.locator(".gd-drag-area"))
    page.mouse.move(*target, steps=20)
    page.mouse.up()
    wait_for_prefetch(page)
    assert get_center(handle) == pytest.approx(target, abs=3)
    dragged = evaluate_in_kernel(page, "explorer.settings")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowDown")
    moved = evaluate_in_kernel(page, "explorer.settings")
    assert moved["start_x"] > dragged["start_x"] != 0 and moved["start_y"] < dragged["start_y"]
    expect(cell.locator(".gd-caption")).to_have_text(draw_caption("fitting_a_line", **moved))


def test_no_key_in_the_form_or_its_explorer_runs_a_jupyterlab_command(page, open_explorer):
    cell = open_explorer("explore.your_data()")
    cell.get_by_label("or a path").focus()
    for key in ("Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect(cell.get_by_label("decimal mark")).to_be_visible()

    page.evaluate(
        "window.commands = []; jupyterapp.commands.commandExecuted.connect((_, {id}) => commands.push(id))"
    )
    track = cell.locator(".gd-dial", has_text="Steps").locator(".noUi-base")
    track.click(position={"x": 1, "y": 1})
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(cell.get_by_label("k =")).to_have_value("1")
    for selector in (".gd-caption", "select[multiple]", ".gd-button", ".widget-dropdown select"):
        cell.locator(selector).first.click() if selector == ".gd-caption" else cell.locator(
            selector
        ).first.focus()
        for key in ("x", "0", "0", "Shift+Enter", "Control+b"):
            page.keyboard.press(key)
    assert page.evaluate("commands") == []
    cell.get_by_label("Your α").press("Escape")
    page.keyboard.press("b")
    page.wait_for_function("commands.includes('notebook:insert-cell-below')")


@pytest.mark.parametrize(("expression", "theme"), [("minibatch()", "Light"), ("your_data()", "Dark")])
def test_axe_finds_no_violation(page, open_explorer, expression, theme):
    cell = open_explorer(f"explore.{expression}")
    execute_command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    for dropdown in cell.locator(".widget-dropdown select").all():
        expect(dropdown).to_have_css("appearance", "auto")
    results = Axe().run(page, ".gd-explorer")
    assert results.violations_count == 0, results.generate_report()
    assert any(rule["id"] == "aria-input-field-name" for rule in results.response["passes"])


def test_kernel_restart_shows_one_sentence_and_disables_the_controls(page, open_explorer):
    cell = open_explorer("explore.your_data()")
    cell.get_by_role("button", name="Play").click()
    page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    expect(cell.locator(".gd-offline")).to_have_text([re.compile("Python has restarted.*Run All Cells")])
    assert cell.locator(".noUi-handle").first.evaluate("handle => Boolean(handle.closest('[inert]'))")
    icons = cell.locator(".jupyter-widgets-disconnected")
    assert set(
        icons.evaluate_all("all => all.map((each) => getComputedStyle(each, '::before').content)")
    ) == {"none"}
    wait_for_kernel(page)
    run_all(page)
    enter_value(show_cell(page, "explorer :=").filter(has_not=page.locator(".gd-offline")), "Steps", 7)
    expect(cell.locator(".gd-caption")).to_contain_text("After 7 steps")


def test_stopped_server_shows_one_sentence(page, tmp_path):
    write_notebook(tmp_path / "lessons/one.ipynb", ["import gdlab\ngdlab.explore.parabola()"])
    with start_lab(tmp_path / "lessons") as server:
        open_notebook(page, server, "one.ipynb")
        run_all(page)
        expect(page.locator(".gd-overlay svg")).to_be_visible()
    expect(page.locator(".gd-offline")).to_contain_text("The connection to Jupyter is lost")


@pytest.mark.parametrize(
    ("lesson", "call"),
    [("00_start_here.ipynb", "explore.first_slider"), ("10_momentum_and_adam.ipynb", "explore.momentum")],
)
def test_shift_enter_leaves_the_sliders_and_the_picture_in_view(page, server, lesson, call):
    open_notebook(page, server, lesson)
    cell = show_cell(page, call)
    execute_command(page, "notebook:run-all-above")
    show_cell(page, call).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(cell.locator(".gd-overlay svg")).to_be_attached()
    page.wait_for_timeout(1500)  # JupyterLab keeps scrolling for a while
    expect(cell.get_by_role("slider").first).to_be_in_viewport(ratio=1)
    expect(cell.locator(".gd-caption")).to_be_in_viewport()
    shut_down_kernel(page)
