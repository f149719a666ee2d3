import pytest

STOPS = '<GradientStop Color="White" Offset="1"/><GradientStop Color="Black" Offset="0"/>'
# A 10 by 10 drawing, of which the left half is painted.
HALF = """<DrawingGroup><GeometryDrawing Brush="Transparent" Geometry="M5,5 h10 v10 h-10z"/>
    <GeometryDrawing Brush="Black" Geometry="M5,5 h5 v10 h-5z"/></DrawingGroup>"""


@pytest.fixture
def filled(on_canvas):
    return lambda brush: on_canvas(
        f'<Rectangle Width="100" Height="50"><Rectangle.Fill>{brush}</Rectangle.Fill></Rectangle>'
    )


@pytest.mark.parametrize(
    ("brush", "color"),
    [
        ("#80FF0000", (255, 0, 0, 128)),
        ("#8F00", (255, 0, 0, 136)),
        ("#123", (17, 34, 51, 255)),
        ("#102030", (16, 32, 48, 255)),
        ("cornflowerBLUE", (100, 149, 237, 255)),
        ("sc#1, 0.5, 0, 1", (188, 0, 255, 255)),
        ('<SolidColorBrush Color="#80FF0000" Opacity="0.5"/>', (255, 0, 0, 64)),
        ('<SolidColorBrush Color="{x:Static Colors.Navy}"/>', (0, 0, 128, 255)),
        (
            '<SolidColorBrush><SolidColorBrush.Color><Color A="255" R="1" G="2" B="3"/>'
            "</SolidColorBrush.Color></SolidColorBrush>",
            (1, 2, 3, 255),
        ),
        ('<Color ScA="1" ScR="1" ScG="0.5" B="7"/>', (255, 188, 7, 255)),
        ('<Color ScA="0.5" R="255"/>', (255, 0, 0, 128)),
        ('<SolidColorBrush Opacity="0.5">Red</SolidColorBrush>', (255, 0, 0, 128)),
        ('<x:Static Member="Brushes.Navy"/>', (0, 0, 128, 255)),
    ],
)
def test_colour(filled, brush, color):
    assert filled(brush).at(5, 5) == pytest.approx(color, abs=1)


@pytest.mark.parametrize(
    ("kind", "settings", "inner", "shares"),
    [
        ("Linear", "", "", {(50, 25): 0.5, (50, 0): 0.4, (0, 49.9): 0.2}),  # Projected on (100, 50).
        ("Linear", 'StartPoint="0,0" EndPoint="0,1"', "", {(90, 10): 0.2}),
        ("Linear", 'MappingMode="Absolute" EndPoint="40,0" SpreadMethod="Reflect"', "", {(70, 9): 0.25}),
        ("Linear", 'EndPoint="1,0" Transform="1,0,0,1,20,0"', "", {(50, 9): 0.3}),
        (
            "Linear",
            'StartPoint="0,0.5" EndPoint="1,0.5"',
            '<Brush.RelativeTransform><RotateTransform Angle="90" CenterX=".5" CenterY=".5"/>'
            "</Brush.RelativeTransform>",
            {(10, 40): 0.8},
        ),
        ("Radial", "", "", {(50, 25): 0, (75, 25): 0.5, (50, 45): 0.8}),
        ("Radial", 'GradientOrigin="0.5,0.25"', "", {(50, 12.5): 0, (50, 31.25): 0.5}),
    ],
)
def test_gradient(filled, kind, settings, inner, shares):
    picture = filled(f"<{kind}GradientBrush {settings}>{inner}{STOPS}</{kind}GradientBrush>")
    assert {point: picture.at(*point)[0] / 255 for point in shares} == pytest.approx(shares, abs=0.015)


def test_stops_may_lie_beyond_the_ends(filled):
    stops = STOPS.replace('"1"', '"3"').replace('"0"', '"-1"')
    picture = filled(f'<LinearGradientBrush EndPoint="1,0">{stops}</LinearGradientBrush>')
    assert [picture.at(x, 5)[0] for x in (0, 99.9)] == pytest.approx([64, 128], abs=2)


@pytest.mark.parametrize(
    ("settings", "area", "bounds"),
    [
        ("", 2500, (0, 0, 50, 50)),
        ('Stretch="Uniform"', 1250, (25, 0, 50, 50)),
        ('Stretch="None" AlignmentX="Right" AlignmentY="Top"', 50, (90, 0, 95, 10)),
        ('Viewbox="5,5,20,10" ViewboxUnits="Absolute"', 1250, (0, 0, 25, 50)),
        ('Viewport="0,0,0.2,1" TileMode="Tile"', 2500, (0, 0, 90, 50)),
        ('Viewport="0,0,25,50" ViewportUnits="Absolute" TileMode="FlipX"', 2500, (0, 0, 100, 50)),
    ],
)
def test_drawing_brush(filled, settings, area, bounds):
    picture = filled(
        f"<DrawingBrush {settings}><DrawingBrush.Drawing>{HALF}</DrawingBrush.Drawing></DrawingBrush>"
    )
    assert picture.area == pytest.approx(area, rel=0.01)
    assert picture.bounds == pytest.approx(bounds, abs=0.3)


def test_visual_brush(filled):
    visual = '<Canvas><Ellipse Width="4" Height="4" Fill="Red"/></Canvas>'
    picture = filled(f"<VisualBrush><VisualBrush.Visual>{visual}</VisualBrush.Visual></VisualBrush>")
    assert picture.area == pytest.approx(3.1416 * 50 * 25, rel=0.004)


def test_an_image_shows_a_drawing(on_canvas):
    picture = on_canvas(f"""<Image Width="60" Height="60"><Image.Source><DrawingImage>
        <DrawingImage.Drawing>{HALF}</DrawingImage.Drawing></DrawingImage></Image.Source></Image>""")
    assert picture.bounds == pytest.approx((0, 0, 30, 60), abs=0.3)


def test_a_drawing_is_clipped_before_it_is_transformed_and_its_pen_counts(draw):
    picture = draw("""<DrawingGroup Transform="2,0,0,2,0,0" ClipGeometry="M-9,-9 H10 V30 H-9Z">
        <GeometryDrawing Geometry="M0,0 H20 V20 H0Z"><GeometryDrawing.Pen><Pen Brush="Red" Thickness="2"/>
        </GeometryDrawing.Pen></GeometryDrawing></DrawingGroup>""")
    assert picture.size == (22, 44)
    assert picture.area == pytest.approx(22 * 44 - 18 * 36, rel=0.004)


def test_opacity_and_opacity_mask_multiply(on_canvas):
    picture = on_canvas('<Rectangle Width="9" Height="9" Fill="Red" Opacity="0.5" OpacityMask="#80000000"/>')
    assert picture.at(5, 5)[3] == pytest.approx(64, abs=1)


def shadowed(more):
    return f"""<Rectangle Width="40" Height="40" Fill="Red" {more}><Rectangle.Effect>
        <DropShadowEffect ShadowDepth="5" BlurRadius="0"/></Rectangle.Effect></Rectangle>"""


@pytest.mark.parametrize("fade", ['Opacity="0.6"', 'OpacityMask="#99000000"'])
def test_a_shadow_shows_through_what_is_faded(on_canvas, fade):
    alpha = 0.6 + 0.4 * 0.6
    assert on_canvas(shadowed(fade)).at(20, 20) == pytest.approx(
        (255 * 0.6 / alpha, 0, 0, 255 * alpha), abs=1.5
    )


@pytest.mark.parametrize("clip", ['Clip="M0,0H40V40H0Z"', 'ClipToBounds="True"'])
def test_a_clip_cuts_the_shadow_too(on_canvas, clip):
    assert on_canvas(shadowed(clip)).bounds == pytest.approx((0, 0, 40, 40), abs=0.3)


@pytest.mark.parametrize(("pen", "side"), [("Transparent", 24), ("{x:Null}", 20)])
def test_a_turned_disc_is_no_wider(draw, pen, side):
    picture = draw(f"""<DrawingGroup Transform=".6,.8,-.8,.6,0,0"><GeometryDrawing Brush="Red">
        <GeometryDrawing.Pen><Pen Brush="{pen}" Thickness="4"/></GeometryDrawing.Pen>
        <GeometryDrawing.Geometry><EllipseGeometry RadiusX="10" RadiusY="10"/></GeometryDrawing.Geometry>
        </GeometryDrawing></DrawingGroup>""")
    assert picture.size == pytest.approx((side, side), abs=0.05)


def test_a_shadow_falls_down_and_to_the_right(on_canvas):
    picture = on_canvas("""<Rectangle Width="20" Height="20" Fill="Red"><Rectangle.Effect>
        <DropShadowEffect ShadowDepth="14.142" BlurRadius="0"/></Rectangle.Effect></Rectangle>""")
    assert picture.bounds == pytest.approx((0, 0, 30, 30), abs=0.3)
    assert picture.at(25, 25) == (0, 0, 0, 255)
