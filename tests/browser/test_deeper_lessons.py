import re

import pytest
from playwright.sync_api import expect


def test_the_posterior_follows_means_spreads_and_prior(tab):
    tab.open("/bayes?v=1").hold(tab.handle("mean1"), 40)
    expect(tab.readout("w")).not_to_have_text("2.5")
    assert tab.number("gap") == 0
    tab.page.mouse.up()
    tab.settle()
    w, b = tab.number("w"), tab.number("b")
    tab.drag(tab.slider("prior"), -60)
    assert (tab.number("w"), tab.number("b") < b) == (w, True)
    tab.page.get_by_label("Equal spreads", exact=True).uncheck()
    tab.hold(tab.handle("spread1"), 50)
    expect(tab.page.locator(".le-note")).to_contain_text("miscalibrated")


def test_a_derivation_unfolds_line_by_line(tab):
    shown = tab.open("/bayes?view=derivation").page.locator(".le-algebra:visible")
    expect(shown).to_have_count(1)
    tab.button("One step forward").click()
    expect(shown).to_have_count(2)


def test_training_is_dragged_played_paused_stepped_and_scrubbed(tab):
    before = tab.open("/training?v=1").number("loss")
    tab.hold(tab.handle("start"), 60, 60)
    expect(tab.readout("loss")).not_to_have_text(f"{before:.3f}")
    tab.page.mouse.up()
    tab.button("Play").click()
    expect(tab.slider("t")).to_have_value(re.compile(r"^([3-9]|\d\d)$"))
    tab.button("Pause").click()
    tab.settle()
    paused = int(tab.slider("t").input_value())
    tab.button("One step forward").click()
    tab.page.wait_for_timeout(400)
    expect(tab.slider("t")).to_have_value(str(paused + 1))
    tab.hold(tab.slider("t"), 300)
    expect(tab.readout("loss")).to_have_text("5.260")


def test_scikit_learn_refits_refuses_and_writes_its_script(tab):
    tab.open("/sklearn").hold(tab.handle("C"), -35)
    expect(tab.readout("coef-0-1")).to_have_text("0")
    tab.page.mouse.up()
    tab.choose("solver", "lbfgs")
    expect(tab.page.locator(".le-notice")).to_contain_text("liblinear and saga")
    tab.choose("solver", "newton-cd-gram")
    expect(tab.page.get_by_test_id("stCode")).to_contain_text("solver='newton-cd-gram'")
    with tab.page.expect_download() as download:
        tab.button("Download this script").click()
    printed = []
    exec(download.value.path().read_text(), {"print": lambda *row: printed.append(row)})
    assert printed[0][0][0, 0] == pytest.approx(tab.number("coef-0-0"), abs=1e-3)
