"""When a drag asks for its frames, and what it knows of the pointer by then."""

import pytest

STAGE = "document.querySelector('[data-stage]').parentElement.view.stage"
# A report that comes between redraws, with no ordinary move after it.
REPORT = """([clientX, clientY, pointerId]) => dispatchEvent(
  new PointerEvent('pointerrawupdate', {clientX, clientY, pointerId, buttons: 1}))"""
MOUSE, OTHER_FINGER = 1, 7


@pytest.mark.parametrize(
    ("trips", "period", "delay"),
    [
        ([2, 2, 2], 16, 7),  # The reply is allowed 2 + 7 ms, and so asked for 9 before a redraw.
        ([90, 93, 400], 16, 12),  # 93 + 7 is six frames and 4 ms. One stall changes nothing.
        ([90, 93, 400], 8, 4),
        ([87, 87, 87], 16, 0),  # 2 ms into a redraw, no timer could fire.
        ([2, 2], 16, 0),  # Too few to go by.
    ],
)
def test_a_request_is_timed_for_its_reply_to_precede_a_redraw(tab, trips, period, delay):
    found = tab.open("/sigmoid").page.evaluate(
        f"(known) => Object.assign({STAGE}.channel.beat, known).delay()",
        {"trips": trips, "gaps": [period, period, 3 * period]},
    )
    assert found == delay


@pytest.mark.parametrize(
    ("due_in", "happening", "asked"),
    [
        (1, "answered(90)", 1),
        (-3, "answered(90)", 1),
        (500, "answered(90)", 0),
        (-3, "redrawing(performance.now())", 1),
    ],
)
def test_no_reply_or_redraw_holds_up_a_request_that_is_due(tab, due_in, happening, asked):
    found = tab.open("/sigmoid").page.evaluate(
        f"""(dueIn) => {{
          const Beat = {STAGE}.channel.beat.constructor;
          let asked = 0;
          const beat = new Beat(() => asked++);
          beat.trips = [90, 90, 90];
          beat.gaps = [16, 16, 16];
          beat.due = performance.now() + dueIn;
          beat.timer = setTimeout(() => beat.askNow(), 1000);
          beat.{happening};
          beat.stop();
          return asked;
        }}""",
        due_in,
    )
    assert found == asked


def test_a_fast_mouse_asks_for_one_frame_at_each_redraw(tab):
    asked = tab.open("/sigmoid").page.evaluate(
        f"""async () => {{
          const stage = {STAGE}, asked = [];
          stage.channel.transport = {{open: true, send: (text) => asked.push(JSON.parse(text))}};
          for (const w of [1.1, 1.2, 1.3]) stage.move(['slide', 'w', w]);
          await new Promise(requestAnimationFrame);
          return asked.map(({{events}}) => events.map((event) => event.slice(1)));
        }}"""
    )
    assert asked == [[["slide", "w", 1.3]]]


@pytest.mark.parametrize("control", ["[data-handle=x]", "input[type=range][name=w]"])
def test_a_report_between_redraws_counts_as_the_move_that_follows_it(tab, control):
    def state_after(action):
        action()
        tab.page.wait_for_function(f"!{STAGE}.channel.waiting")
        return tab.page.evaluate(f"{STAGE}.channel.state")

    target = tab.open("/sigmoid?preset=standard").page.locator(control)
    x, y = map(round, tab.centre(target))
    held = state_after(lambda: tab.hold(target, 10))
    assert state_after(lambda: tab.page.evaluate(REPORT, [x - 40, y, OTHER_FINGER])) == held
    foreseen = state_after(lambda: tab.page.evaluate(REPORT, [x - 40, y, MOUSE]))
    assert foreseen != held
    assert state_after(lambda: tab.page.mouse.move(x - 40, y)) == foreseen
    assert state_after(tab.page.mouse.up) == foreseen
    assert state_after(lambda: tab.page.evaluate(REPORT, [x + 40, y, MOUSE])) == foreseen
