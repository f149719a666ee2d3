import io
import math

import numpy as np
import pytest
import shapely
from art.measures import collider_error, color_at
from PIL import Image, ImageCms, ImageDraw

import jounce as jn


def two_blobs():
    pixels = np.zeros((40, 100, 4), np.uint8)
    pixels[10:30, 5:25] = pixels[10:30, 75:95] = (255, 0, 0, 255)
    return pixels


def saved(image, file, **options):
    image.save(file, **options)
    return file


@pytest.mark.parametrize(
    "source",
    [
        lambda pixels, folder: pixels,
        lambda pixels, folder: pixels / 255,
        lambda pixels, folder: pixels.astype(np.uint16) * 257,
        lambda pixels, folder: pixels[..., 3] > 0,
        lambda pixels, folder: pixels[..., 2:],
        lambda pixels, folder: Image.fromarray(pixels),
        lambda pixels, folder: saved(Image.fromarray(pixels), folder / "blöbs.PNG"),
        lambda pixels, folder: str(saved(Image.fromarray(pixels), folder / "a.webp", lossless=True)),
        lambda pixels, folder: saved(Image.fromarray(pixels), folder / "a.gif"),
        lambda pixels, folder: saved(Image.fromarray(pixels).quantize(4), folder / "palette.png"),
        lambda pixels, folder: saved(
            Image.fromarray(pixels[..., :3]), folder / "a.png", transparency=(0, 0, 0)
        ),
        lambda pixels, folder: saved(
            Image.fromarray(pixels[..., 3] * np.uint16(99)), folder / "a.png", transparency=0
        ),
        lambda pixels, folder: io.BytesIO(saved(Image.fromarray(pixels), folder / "a.png").read_bytes()),
    ],
)
def test_two_blobs_are_two_square_parts_from_any_source(source, tmp_path):
    left, right = jn.load_art(source(two_blobs(), tmp_path)).parts
    assert left.outline.equals(shapely.box(5, 10, 25, 30))
    assert right.outline.equals(shapely.box(75, 10, 95, 30))


def test_a_smooth_ring_is_traced_to_a_fraction_of_a_pixel():
    large = Image.new("L", (1024, 1024))
    ImageDraw.Draw(large).ellipse((100, 100, 899, 899), outline=255, width=200)
    alpha = np.asarray(large.reduce(16))
    art = jn.load_art(np.dstack([alpha, alpha]))
    centre = shapely.Point(31.25, 31.25)
    assert shapely.hausdorff_distance(art.outline, centre.buffer(25, 64) - centre.buffer(12.5, 64)) < 0.2
    assert art.outline.area == pytest.approx(math.pi * (25**2 - 12.5**2), rel=0.01)


def test_an_opaque_image_is_a_rectangle_turned_as_its_exif_says(tmp_path):
    image, exif = Image.new("RGB", (40, 20), "white"), Image.Exif()
    image.paste("black", (0, 0, 16, 20))
    exif[0x0112] = 6
    art = jn.load_art(saved(image, tmp_path / "photo.jpg", exif=exif), width=40)
    assert art.outline.equals(shapely.box(0, 0, 40, 80))
    assert color_at(art, 20, 5)[0] < 10 < 245 < color_at(art, 20, 70)[0]


def test_sixteen_bit_grey_is_scaled_not_clipped(tmp_path):
    file = saved(Image.fromarray(np.full((4, 4), 0x8080, np.uint16)), tmp_path / "deep.png")
    assert color_at(jn.load_art(file), 2, 2) == (128, 128, 128, 255)


def test_a_colour_key_makes_a_background_transparent():
    pixels = two_blobs()[..., :3]
    assert jn.load_art(pixels, color_key="black").outline.area == 800


def test_a_faint_image_uses_half_its_own_opacity_and_a_shadow_is_not_solid():
    pixels = two_blobs()
    pixels[:, 50:, 3] //= 4
    assert jn.load_art(pixels).outline.area == 400
    assert jn.load_art(pixels[:, 50:]).outline.area == pytest.approx(400, rel=0.01)


def test_a_shape_that_reaches_the_edge_ends_there():
    mask = np.ones((20, 30), bool)
    mask[5:15, 10:20] = False
    assert jn.load_art(mask).outline.equals(shapely.box(0, 0, 30, 20) - shapely.box(10, 5, 20, 15))


def test_noise_still_gives_a_sound_collider():
    alpha = np.random.default_rng(1).integers(0, 256, (24, 24), np.uint8)
    assert collider_error(jn.load_art(np.dstack([alpha, alpha]))) <= 0.5


def test_changing_the_array_does_not_change_the_art():
    art = jn.load_art(pixels := two_blobs())
    pixels[:] = 0
    assert color_at(art, 15, 20) == (255, 0, 0, 255)


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        (np.zeros((4, 4, 4)), jn.ArtError, "Nothing is visible"),
        (np.zeros((0, 4, 4)), jn.ArtError, "no pixels"),
        (np.zeros((4, 4, 5)), ValueError, "shape"),
        (np.full((4, 4), math.nan), ValueError, "from 0 to 1"),
        (np.full((4, 4), 300), ValueError, "from 0 to 255"),
        (np.broadcast_to(np.uint8(1), (9000, 9000)), jn.ArtError, "64 million pixels"),
        (np.random.default_rng(0).random((1200, 1200), np.float32) > 0.5, jn.ArtError, "pixels long"),
        (None, TypeError, "file must be"),
    ],
)
def test_bad_images(source, error, message):
    with pytest.raises(error, match=message):
        jn.load_art(source)


def test_a_key_leaves_the_pale_edge_of_pixel_art():
    pixels = np.full((20, 20, 3), 255, np.uint8)
    pixels[5:15, 5:15], pixels[6:14, 6:14] = 200, 0
    pixels[9, 8:11] = np.array([[235], [240], [248]])
    assert jn.load_art(pixels, color_key="white").outline.exterior.length == 40


def test_a_transparent_colour_of_16_bits_counts():
    image = Image.new("RGB", (40, 40), (0x80, 0x40, 0x20))
    image.paste("red", (10, 10, 30, 30))
    image.info["transparency"] = 0x8000, 0x4000, 0x2000  # As Pillow reads such a PNG.
    assert jn.load_art(image).bounds == (10, 10, 30, 30)


@pytest.mark.parametrize(("suffix", "quality"), [("jpg", 60), ("jpg", 75), ("jpg", 95), ("webp", 80)])
def test_a_lossy_logo_on_its_key_has_no_specks_and_no_halo(suffix, quality, tmp_path):
    image = Image.new("RGB", (1200, 400), "white")
    for turn, color in enumerate(["navy", "crimson", "black"]):
        ImageDraw.Draw(image).ellipse((50 + 400 * turn, 50, 350 + 400 * turn, 350), color)
    file = saved(image.reduce(4), tmp_path / f"logo.{suffix}", quality=quality)
    art = jn.load_art(file, color_key="white")
    assert [part.outline.area for part in art.parts] == pytest.approx([math.pi * 37.5**2] * 3, rel=0.03)
    scene = jn.Scene((300, 100), background="black")
    scene.add_body(art)
    jn.export(scene.frame(), tmp_path / "dark.png")
    assert np.asarray(Image.open(tmp_path / "dark.png"))[:, 200:, :3].max() < 64


def test_a_key_that_matches_nothing_is_warned_of():
    with pytest.warns(jn.ArtWarning, match="No pixel is near the color_key #008000"):
        jn.load_art(Image.new("RGB", (9, 9), "lime"), color_key="green")


@pytest.mark.parametrize("mode", ["RGB", "P"])
def test_a_profile_counts_whether_or_not_there_is_a_palette(mode):
    swapped = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = swapped.replace(b"rXYZ", b"____").replace(b"gXYZ", b"rXYZ").replace(b"____", b"gXYZ")
    image = Image.new("RGB", (9, 9), "red").convert(mode)
    image.info["icc_profile"] = swapped.replace("sRGB".encode("utf-16-be"), "mine".encode("utf-16-be"))
    assert color_at(jn.load_art(image), 4, 4)[:3] == pytest.approx((0, 255, 0), abs=2)


def test_an_image_of_floats_runs_from_0_to_1():
    assert color_at(jn.load_art(Image.new("F", (9, 9), 0.8)), 4, 4)[0] == 204


@pytest.mark.parametrize(("start", "kind"), [(b"ftypavif", "an AVIF"), (b"ftypheic", "a HEIC")])
def test_an_image_of_another_kind_is_named(start, kind):
    with pytest.raises(jn.ArtError, match=f"holds {kind} image"):
        jn.load_art(io.BytesIO(b"\0\0\0\x18" + start + bytes(99)))


def test_thin_pale_art_in_a_jpeg_outlasts_its_key(tmp_path):
    image = Image.new("RGB", (200, 100), "white")
    ImageDraw.Draw(image).ellipse((10, 10, 90, 90), outline="#ccc", width=4)
    ImageDraw.Draw(image).ellipse((110, 10, 190, 90), "navy")
    ring, _ = jn.load_art(saved(image, tmp_path / "pale.jpg", quality=90), color_key="white").parts
    assert ring.outline.area == pytest.approx(math.pi * 77 * 4, rel=0.15)
