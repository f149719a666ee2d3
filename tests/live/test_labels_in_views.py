from live.drivers import until
from live.test_page import canvas_of, exhibit  # noqa: F401
from marked import marked
from output.readers import difference, drawn


def test_the_browser_view_draws_labels_trails_and_arrows(new_page, exhibit):  # noqa: F811
    (scene := marked()).advance(0.25)
    exhibit(page := new_page(), scene.frame())
    until(lambda: difference(canvas_of(page).astype("uint8"), drawn(scene.frame())) < 32)
