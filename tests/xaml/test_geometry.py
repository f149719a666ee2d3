"""Shapes, geometries, strokes and transforms, against values worked out from their definitions."""

import math

import pytest

RING = "M0,0 H100 V100 H0Z M10,10 H50 V50 H10Z"
LENS = 2 * 30**2 * math.acos(0.5) - 15 * math.sqrt(4 * 30**2 - 30**2)  # Two discs of radius 30, 30 apart.
DISC = math.pi * 30**2


def path(geometry, paint='Fill="Black"'):
    return f"<Path {paint}><Path.Data>{geometry}</Path.Data></Path>"


def figure(segments, start="10,10", more='IsClosed="True"'):
    return f'<PathGeometry><PathFigure StartPoint="{start}" {more}>{segments}</PathFigure></PathGeometry>'


def combined(mode):
    return path(f"""<CombinedGeometry GeometryCombineMode="{mode}">
      <CombinedGeometry.Geometry1><EllipseGeometry Center="40,40" RadiusX="30" RadiusY="30"/>
      </CombinedGeometry.Geometry1>
      <CombinedGeometry.Geometry2><EllipseGeometry Center="70,40" RadiusX="30" RadiusY="30"/>
      </CombinedGeometry.Geometry2></CombinedGeometry>""")


def nested(rule):
    return path(f"""<GeometryGroup FillRule="{rule}"><RectangleGeometry Rect="0,0 100 100"/>
      <EllipseGeometry Center="50,50" RadiusX="30" RadiusY="30"/></GeometryGroup>""")


def line(more):
    return f'<Line X1="20" Y1="50" X2="100" Y2="50" Stroke="Black" StrokeThickness="10" {more}/>'


CASES = {
    "even-odd by default": (f'<Path Fill="Black" Data="{RING}"/>', 8400, (0, 0, 100, 100)),
    "F1 is nonzero": (f'<Path Fill="Black" Data="F1 {RING}"/>', 10000, (0, 0, 100, 100)),
    "figures as text": (
        path(f'<PathGeometry Figures="{RING}" FillRule="NonZero"/>'),
        10000,
        (0, 0, 100, 100),
    ),
    "stream geometry": (path(f"<StreamGeometry>{RING}</StreamGeometry>"), 8400, (0, 0, 100, 100)),
    "polygon": ('<Polygon Fill="Black" Points="10,10 90,10 90,70 50,70 10,70"/>', 4800, (10, 10, 90, 70)),
    "polyline stays open": (
        '<Polyline Stroke="Black" StrokeThickness="4" Points="10,10 50,10 50,50"/>',
        320,
        (10, 8, 52, 50),
    ),
    "an ellipse's stroke is inside its size": (
        '<Ellipse Margin="5,7" Width="60" Height="60" Stroke="Black" StrokeThickness="10"/>',
        math.pi * (30**2 - 20**2),
        (5, 7, 65, 67),
    ),
    "a rectangle's stroke is inside its size": (
        '<Rectangle Width="80" Height="40" Stroke="Black" StrokeThickness="5"/>',
        80 * 40 - 70 * 30,
        (0, 0, 80, 40),
    ),
    "a thickness with no stroke takes no room": (
        '<Rectangle Width="80" Height="40" Fill="Black" StrokeThickness="10"/>',
        3200,
        (0, 0, 80, 40),
    ),
    "rounded corners": (
        '<Rectangle Width="80" Height="40" RadiusX="20" RadiusY="10" Fill="Black"/>',
        3200 - (4 - math.pi) * 200,
        (0, 0, 80, 40),
    ),
    "one radius rounds nothing": (
        '<Rectangle Width="80" Height="40" RadiusX="20" Fill="Black"/>',
        3200,
        (0, 0, 80, 40),
    ),
    "units": ('<Rectangle Width="1in" Height="36pt" Fill="Black"/>', 96 * 48, (0, 0, 96, 48)),
    "line segments": (
        path(figure('<LineSegment Point="60,10"/><PolyLineSegment Points="60,40 10,40"/>')),
        1500,
        (10, 10, 60, 40),
    ),
    "an arc turns anticlockwise by default": (
        path(figure('<ArcSegment Point="70,10" Size="30,30"/>')),
        DISC / 2,
        (10, 10, 70, 40),
    ),
    "a large clockwise arc": (
        path(
            figure(
                '<ArcSegment Point="70,40" Size="30,30" IsLargeArc="True" SweepDirection="Clockwise"/>',
                "40,70",
            )
        ),
        DISC * 3 / 4 + 450,
        (10, 10, 70, 70),
    ),
    "a parabola": (
        path(figure('<QuadraticBezierSegment Point1="40,90" Point2="70,10"/>')),
        2 / 3 * 60 * 40,
        (10, 10, 70, 50),
    ),
    "a cubic": (
        path(figure('<PolyBezierSegment Points="10,90 70,90 70,10"/>')),
        3 / 5 * 60 * 80,
        (10, 10, 70, 70),
    ),
    "unfilled figure, unstroked segment": (
        path(
            figure(
                '<LineSegment Point="60,10"/><LineSegment Point="60,60" IsStroked="False"/>',
                more='IsFilled="false"',
            ),
            'Fill="Black" Stroke="Black" StrokeThickness="4"',
        ),
        200,
        (10, 8, 60, 12),
    ),
    "even-odd group": (nested("EvenOdd"), 10000 - DISC, (0, 0, 100, 100)),
    "nonzero group": (nested("Nonzero"), 10000, (0, 0, 100, 100)),
    "union": (combined("Union"), 2 * DISC - LENS, (10, 10, 100, 70)),
    "intersect": (combined("Intersect"), LENS, (40, 40 - 15 * 3**0.5, 70, 40 + 15 * 3**0.5)),
    "xor": (combined("Xor"), 2 * DISC - 2 * LENS, (10, 10, 100, 70)),
    "exclude": (combined("Exclude"), DISC - LENS, (10, 10, 55, 70)),
    "a geometry's transform leaves the stroke alone": (
        path(
            '<LineGeometry StartPoint="5,5" EndPoint="25,5" Transform="4,0,0,4,0,0"/>',
            'Stroke="Black" StrokeThickness="2"',
        ),
        160,
        (20, 19, 100, 21),
    ),
    "flat caps": (line(""), 800, (20, 45, 100, 55)),
    "square caps": (line('StrokeStartLineCap="Square" StrokeEndLineCap="Square"'), 900, (15, 45, 105, 55)),
    "unlike caps": (
        line('StrokeStartLineCap="Round" StrokeEndLineCap="Triangle"'),
        800 + math.pi * 12.5 + 25,
        (15, 45, 105, 55),
    ),
    "dashes count in widths": (line('StrokeDashArray="3 1"'), 600, (20, 45, 90, 55)),
    "an ellipse's dashes start on the right": (
        path(
            '<EllipseGeometry Center="50,50" RadiusX="30" RadiusY="30"/>',
            f'Stroke="Black" StrokeThickness="10" StrokeDashArray="{1.5 * math.pi} 99"',
        ),
        150 * math.pi,
        (50, 50, 85, 85),
    ),
    "a rounded rectangle's start before its first corner": (
        f"""<Rectangle Width="90" Height="90" RadiusX="30" RadiusY="30" Stroke="Black" StrokeThickness="10"
        StrokeDashArray="{1.5 * math.pi} 99"/>""",
        150 * math.pi,
        (0, 0, 35, 35),
    ),
    "a mitre is cut off at its limit": (
        '<Polyline Points="10,20 60,20 60,70" Stroke="Black" StrokeThickness="20" StrokeMiterLimit="1"/>',
        2000 - (10 * 2**0.5 - 10) ** 2,
        (10, 10, 70, 70),
    ),
    "clip": (
        '<Rectangle Canvas.Left="20" Width="80" Height="80" Fill="Black" Clip="M0,0 H30 V40 H0Z"/>',
        1200,
        (20, 0, 50, 40),
    ),
}


@pytest.mark.parametrize(("xaml", "area", "bounds"), CASES.values(), ids=CASES)
def test_shape_has_its_area_and_bounds(on_canvas, xaml, area, bounds):
    picture = on_canvas(xaml)
    assert picture.area == pytest.approx(area, rel=0.004)
    assert picture.bounds == pytest.approx(bounds, abs=0.3)


@pytest.mark.parametrize(
    ("stretch", "stroke", "bounds"),
    [
        ("None", 0, (10, 10, 30, 20)),
        ("Fill", 0, (0, 0, 80, 80)),
        ("Fill", 8, (0, 0, 80, 80)),
        ("Uniform", 0, (0, 20, 80, 60)),
        ("Uniform", 8, (0, 18, 80, 62)),  # (80 - 8) / 2 + 8 high, and centred.
        ("UniformToFill", 0, (0, 0, 80, 80)),
    ],
)
def test_a_path_stretches_into_its_size(on_canvas, stretch, stroke, bounds):
    picture = on_canvas(f"""<Path Width="80" Height="80" Stretch="{stretch}" Data="M10,10 h20 v10 h-20z"
        Fill="Red" Stroke="Black" StrokeThickness="{stroke}"/>""")
    assert picture.bounds == pytest.approx(bounds, abs=0.3)
    if stroke:
        assert [picture.at(x, 40)[0] for x in (7.5, 8.5)] == [0, 255]


def test_stretching_fits_the_curve_and_not_its_control_points(on_canvas):
    picture = on_canvas('<Path Width="60" Height="60" Stretch="Fill" Data="M0,0 Q5,20 10,0Z" Fill="Black"/>')
    assert picture.bounds == pytest.approx((0, 0, 60, 60), abs=0.3)


@pytest.mark.parametrize(
    ("stretch", "area"),
    [("Fill", math.pi * 800), ("Uniform", math.pi * 400), ("UniformToFill", math.pi * 800)],
)
def test_an_ellipse_stretches(on_canvas, stretch, area):
    picture = on_canvas(f'<Ellipse Width="80" Height="40" Stretch="{stretch}" Fill="Black"/>')
    assert picture.area == pytest.approx(area, rel=0.004)


@pytest.mark.parametrize(
    ("origin", "transform", "bounds"),
    [
        ("0,0", '<TranslateTransform X="5" Y="-10"/>', (55, 40, 95, 60)),
        ("0,0", '<RotateTransform Angle="90"/>', (30, 50, 50, 90)),
        ("0.5,0.5", '<RotateTransform Angle="90"/>', (60, 40, 80, 80)),
        ("0,0", '<RotateTransform Angle="180" CenterX="10" CenterY="5"/>', (30, 40, 70, 60)),
        ("1,1", '<ScaleTransform ScaleX="2" ScaleY="-1"/>', (10, 70, 90, 90)),
        ("0,0", '<SkewTransform AngleX="45"/>', (50, 50, 110, 70)),
        ("0,0", '<MatrixTransform Matrix="0 1 1 0 3 4"/>', (53, 54, 73, 94)),
        (
            "0,0",
            '<MatrixTransform><MatrixTransform.Matrix><Matrix M11="0.5" OffsetY="9"/>'
            "</MatrixTransform.Matrix></MatrixTransform>",
            (50, 59, 70, 79),
        ),
        (
            "0,0",
            '<TransformGroup><TranslateTransform X="10"/><RotateTransform Angle="90"/></TransformGroup>',
            (30, 60, 50, 100),
        ),
        ("0,0", '<CompositeTransform ScaleX="0.5" Rotation="90" TranslateX="10"/>', (40, 50, 60, 70)),
    ],
)
def test_render_transform(on_canvas, origin, transform, bounds):
    picture = on_canvas(f"""<Rectangle Canvas.Left="50" Canvas.Top="50" Width="40" Height="20" Fill="Black"
        RenderTransformOrigin="{origin}"><Rectangle.RenderTransform>{transform}</Rectangle.RenderTransform>
        </Rectangle>""")
    assert picture.bounds == pytest.approx(bounds, abs=0.3)


@pytest.mark.filterwarnings("error")
def test_a_stroke_that_creeps_out_and_jumps_back_is_measured_as_if_it_had_not(convert):
    crept, plain = (
        convert(f'<Path Stroke="Red" StrokeThickness="8" Data="M0 0{detour}L100 100"/>')
        for detour in ("h1.2e-5h1.2e-5H0", "")
    )
    assert crept.get("viewBox") == plain.get("viewBox")
