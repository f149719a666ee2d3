import pytest

from jounce import ArtError
from jounce._scene.drawing.words import read_words, stray_number


@pytest.mark.parametrize(
    "name",
    ["static", "Left ramp STATIC", "ramp_static_2_", "Static-3", "static12", "rampe é static", "(static)"],
)
def test_a_word_counts_in_any_case_and_with_a_copy_number(name):
    assert read_words(name).kind == "static"


@pytest.mark.parametrize(
    "name",
    [
        None,
        "ecstatic",
        "staticRamp",
        "décor",
        "decoration",
        "Europe",
        "unhinged",
        "rodé",
        "speed",
        "speed 2",
        "spine3",
    ],
)
def test_ordinary_names_give_no_role(name):
    assert read_words(name)[:3] == (None, None, {})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("bounce0.25", 0.25),
        ("bounce0,25", 0.25),
        ("Ball_Bounce025_2_", 0.25),
        ("bounce0.25-7", 0.25),
        ("bounce0.25 bouncy", 0.25),
        ("bouncy bounce0", 0),
        ("bounce1", 1),
    ],
)
def test_a_number_is_written_against_its_word(name, value):
    assert read_words(name).values == {"bounce": value}


def test_a_compass_heading_may_have_leading_zeros():
    assert read_words("heading090").values == {"heading": 90}


@pytest.mark.parametrize("name", ["bounce80", "density0", "heading400", "speed" + "9" * 400])
def test_a_number_out_of_range_is_refused(name):
    with pytest.raises(ArtError, match="must be"):
        read_words(name)


@pytest.mark.parametrize(
    ("name", "better"),
    [
        ("ball speed 300", "speed300"),
        ("bounce=0.8", "bounce0.8"),
        ("motor120", "motor spin120"),
        ("motor -45", "motor spin45 ccw"),
        ("spin-90", "spin90 ccw"),
        ("heading-90", "heading270"),
        ("heading -0,5", "heading359.5"),
        ("motor_2", None),
        ("motor_00000012345678901234567890_", None),
        ("motor spin120", None),
    ],
)
def test_a_number_that_is_not_read_gets_a_hint(name, better):
    assert stray_number(name) == better
