import pytest

from jounce import ArtError
from jounce._scene.drawing.spelling import number_fault
from jounce._scene.drawing.words import read_words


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
        ("bounce.8", "bounce0.8"),
        ("bounce ,8", "bounce0.8"),
        ("bounce-0.8", "bounce0.8"),
        ("density 2.5", "density2.5"),
        ("density=3", "density3"),
        ("speed (40)", "speed40"),
        ("speed 100000", "speed100000"),
        ("speed300px", "speed300"),
        ("Spin90deg_2", "spin90"),
        ("speed1e3", "speed1000"),
        ("bounce5e-1", "bounce0.5"),
        ("speed1e03", "speed1000"),
        ("speed1e10", "speed10000000000"),
        ("friction1e-7", "friction0.0000001"),
        ("speed1,000,000", "speed1000000"),
        ("spin\N{MINUS SIGN}90", "spin90 ccw"),
        ("300speed", "speed300"),
        ("speed2.5.1", "speed2.5"),
        ("speed300_2", None),
        ("speed 2", None),
        ("friction0_2", None),
        ("bounce1.000", None),
        ("density2,5", None),
        ("spin90°", None),
        ("heavy2", None),
        ("godspeed300", None),
        ("motor_2", None),
        ("motor_00000012345678901234567890_", None),
        ("motor spin120", None),
    ],
)
def test_a_number_that_is_not_read_gets_a_hint(name, better):
    assert number_fault(name) == (better and f"is not read; write {better!r}")


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("speed1,000", "is read as 1; write 'speed1000'"),
        ("speed2,500", "is read as 2.5; write 'speed2500'"),
        ("spin1 000", "is read as 1; write 'spin1000'"),
        ("friction5%", "is not read as a percentage; write 'friction0.05'"),
        ("bouncy0.9", "is not read: bouncy takes none"),
        ("speed10 speed20", "is given twice, and 'speed10' is not read"),
        ("ballSpeed300", "is not read; write 'speed300' as a word of its own"),
        ("speed３００", "is not read; write 'speed300' as a word of its own"),
    ],
)
def test_a_number_that_is_read_otherwise_is_explained(name, fault):
    assert number_fault(name) == fault


def test_a_fraction_is_not_taken_for_its_numerator_in_silence():
    assert number_fault("ball bounce1/2") == "is not read as a fraction; write 'bounce0.5'"
    assert number_fault("ball bounce1/static") is None
