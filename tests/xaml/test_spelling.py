"""The many ways to write one thing give one result."""

import io
import re

import pytest
from lxml import etree

import jounce as jn

pytestmark = pytest.mark.filterwarnings("error")

BLOCK = 'Width="20" Height="10" Fill="Red"'
# An object with a place for one property, that property, its text, and the same as elements.
VALUES = [
    ("EllipseGeometry", "Center", "30,40", '<Point X="30" Y="40"/>'),
    ("EllipseGeometry", "Center", "30,40", "<Point>30 40</Point>"),
    ("RectangleGeometry", "Rect", "1,2,30,40", '<Rect X="1" Y="2" Width="30" Height="40"/>'),
    ("RectangleGeometry", "Rect", "1,2,30,40", '<Rect Location="1,2" Size="30,40"/>'),
    ("ArcSegment", "Size", "30,40", '<Size Width="30" Height="40"/>'),
    ("Border", "Margin", "1,2,0,4", '<Thickness Left="1" Top="2" Bottom="4"/>'),
    ("Border", "CornerRadius", "1,2,3,0", '<CornerRadius TopLeft="1" TopRight="2" BottomRight="3"/>'),
    ("Border", "RenderTransform", "2,0,0,1,5,0", "<MatrixTransform>2,0,0,1,5,0</MatrixTransform>"),
    (
        "Border",
        "RenderTransform",
        "2,0,0,1,5,0",
        "<TransformGroup><Transform>2,0,0,1,5,0</Transform></TransformGroup>",
    ),
    ("Border", "RenderTransform", "identity", "<x:Null/>"),
    ("Polygon", "Points", "0,0 9,0 9,9", '<Point/><Point X="9"/><Point>9,9</Point>'),
    ("Polygon", "Points", "0,0 9,0 9,9", "<PointCollection>0,0 9,0 9,9</PointCollection>"),
    ("Polygon", "Points", "0,0 9,9", '<PointCollection><Point/><Point X="9" Y="9"/></PointCollection>'),
    ("Ellipse", "StrokeDashArray", "1 2", "<sys:Double>1</sys:Double><sys:Double>2</sys:Double>"),
]
PLACES = {
    "EllipseGeometry": '<Path Fill="Red"><Path.Data><EllipseGeometry RadiusX="9" RadiusY="9"{}'
    "</Path.Data></Path>",
    "RectangleGeometry": '<Path Fill="Red"><Path.Data><RectangleGeometry{}</Path.Data></Path>',
    "ArcSegment": '<Path Fill="Red"><Path.Data><PathGeometry><PathFigure><ArcSegment Point="9,9"{}'
    "</PathFigure></PathGeometry></Path.Data></Path>",
    "Border": '<Border Background="Red" Width="40" Height="20"{}',
    "Polygon": '<Polygon Stroke="Red"{}',
    "Ellipse": '<Ellipse Width="40" Height="20" Stroke="Red"{}',
}


@pytest.fixture
def markup(convert):
    return lambda text: etree.tostring(convert(f'<Canvas Width="99" Height="99">{text}</Canvas>'))


@pytest.mark.parametrize(("kind", "name", "text", "elements"), VALUES)
def test_a_value_may_be_text_or_elements(markup, kind, name, text, elements):
    short = PLACES[kind].format(f' {name}="{text}"/>')
    long = PLACES[kind].format(f"><{kind}.{name}>{elements}</{kind}.{name}></{kind}>")
    assert markup(long) == markup(short)


def styled(setter, target="Grid"):
    style = f'<Style TargetType="{target}"><Setter Property="{setter}" Value="Red"/></Style>'
    return (
        f'<Canvas.Resources>{style}</Canvas.Resources><Grid Name="a" Canvas.Left="5" Width="9" Height="9"/>'
    )


@pytest.mark.parametrize(
    "xaml",
    [
        '<Grid Name="a" Canvas.Left="5" Grid.Width="9" Height="9" Grid.Background="Red"/>',
        '<Grid Grid.Name="a" av:Canvas.Left="5" Control.Width="9" Height="9" Panel.Background="Red"/>',
        '<av:Grid Width="9" Height="9" Background="Red"><Grid.Name>a</Grid.Name>'
        "<Canvas.Left>5</Canvas.Left></av:Grid>",
        styled("Grid.Background"),
        styled("av:Panel.Background", "{x:Type TypeName = av:Grid}"),
    ],
)
def test_a_name_may_be_qualified(markup, xaml):
    assert markup(xaml) == markup('<Grid x:Name="a" Canvas.Left="5" Width="9" Height="9" Background="Red"/>')


def test_a_canvas_may_be_placed_by_a_property_element(on_canvas):
    picture = on_canvas(f"<Canvas><Canvas.Left>5</Canvas.Left><Rectangle {BLOCK}/></Canvas>")
    assert picture.bounds == (5, 0, 25, 10)


@pytest.mark.parametrize(
    "value",
    [
        "{StaticResourceExtension Ink}",
        "{ StaticResource  ResourceKey = 'Ink' }",
        "{dynamicresource Ink}",
        "{StaticResource {x:Static  Member=sys:Keys.Ink}}",
        "{x:Static Member=Brushes.Red}",
        '<StaticResourceExtension ResourceKey="Ink"/>',
    ],
)
def test_a_markup_extension_has_many_spellings(markup, value):
    assert markup(f"""<Canvas.Resources><Brush x:Key="Ink">Red</Brush>
        <Brush x:Key="{{x:Static sys:Keys.Ink}}">Red</Brush></Canvas.Resources>
        <Rectangle Width="20" Height="10"><Rectangle.Fill>{value}</Rectangle.Fill></Rectangle>""") == markup(
        f"<Rectangle {BLOCK}/>"
    )


CLEAN = """<Canvas xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
  xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml" Width="100" Height="50">
<Canvas.Resources><Style TargetType="Path"><Setter Property="Fill" Value="#FF00AA00"/></Style>
</Canvas.Resources>
<Polygon x:Name="été" Canvas.Left="50" Points="0,0 30,0 30,30" Fill="Red"/>
<Path x:Name="wedge" Data="F1 M0,0 L20,0 20,20Z" Stretch="Fill" Width="40" Height="30">
<Path.RenderTransform><TranslateTransform Y="7"/></Path.RenderTransform></Path>
</Canvas>
"""
NAMES = r"(?<=[</])[A-Z][\w.]+|[A-Z][\w.]*(?==)"
WORDS = r'(?<=")(Path|Fill|Red|#\w+)(?=")'
SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "a code page": f'<?xml version="1.0" encoding="windows-1252"?>{CLEAN}'.encode("cp1252"),
    "lower case": re.sub(f"{NAMES}|{WORDS}", lambda match: match[0].lower(), CLEAN).encode(),
    "upper case": re.sub(f"{NAMES}|{WORDS}", lambda match: match[0].upper(), CLEAN).encode(),
    "padded values": re.sub(r'="(?!http)([^"]*)"', r' = " \1\t"', CLEAN).encode(),
    "wrapped lists": CLEAN.replace(",", " ,\r\n\t").encode(),
    "no-break spaces": CLEAN.replace(",", "\xa0").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_is_the_same_however_it_was_saved_or_typed(saved):
    clean, other = (jn.load_art(io.BytesIO(data)).parts for data in (CLEAN.encode(), SAVED[saved]))
    assert [part.name for part in other] == ["été", "wedge"]
    assert [part.outline for part in other] == [part.outline for part in clean]


def test_a_property_whose_last_part_is_no_name_is_left_out(on_canvas):
    with pytest.warns(jn.ArtWarning, match="Shape.0h of Rectangle"):
        assert on_canvas(f'<Rectangle {BLOCK} Shape.0h="9"/>').bounds == (0, 0, 20, 10)


def test_a_foreign_element_with_a_hyphenated_attribute_is_left_out(on_canvas):
    with pytest.warns(jn.ArtWarning, match="sys:Thing"):
        assert on_canvas(f'<Rectangle {BLOCK}/><sys:Thing data-x="9"/>').bounds == (0, 0, 20, 10)
