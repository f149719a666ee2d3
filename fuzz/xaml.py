"""XAML, from a grammar of the objects and properties that Jounce reads."""

import io

import jounce as jn
from fuzz.dice import Dice
from fuzz.paths import path_data
from fuzz.play import drop
from jounce._art.svg.reading import read_document

_NAMESPACES = (
    ' xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"'
    ' xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"'
)
EXAMPLE = f'<Path{_NAMESPACES} Fill="Red" Stroke="Blue" Data="M0 0H90Q40 40 90 90H0Z"/>'

# A property is Name:type, with ! if it is always set. A type is a count of numbers, a key of _WORDS, or
# a key of _OBJECTS, with * for a list. A property with no name is the object's content.
_LAYOUT = (
    "Width:1 Height:1 MinWidth:1 MaxHeight:1 Margin:4 Canvas.Left:1 Canvas.Bottom:1 Grid.Row:share "
    "Grid.ColumnSpan:1 DockPanel.Dock:side HorizontalAlignment:across Visibility:visibility Opacity:share "
    "ClipToBounds:flag Clip:geometry OpacityMask:brush Effect:effect RenderTransform:transform "
    "LayoutTransform:transform RenderTransformOrigin:2 Style:style Panel.ZIndex:1 x:Name:key "
    "FlowDirection:flow Grid.Column:share Grid.RowSpan:1 Tag:key Shape.width:1"
)
_PANEL = f"!:element* Background:brush Resources:resource* {_LAYOUT}"
_SHAPE = (
    "!Fill:brush Stroke:brush Stroke:brush StrokeThickness:1 StrokeDashArray:2 StrokeDashOffset:1 "
    "StrokeStartLineCap:cap StrokeEndLineCap:cap StrokeLineJoin:join StrokeMiterLimit:1 "
    f"Stretch:stretch {_LAYOUT}"
)
_BRUSH = "Opacity:share Transform:transform RelativeTransform:transform"
_GRADIENT = f"!:stop* MappingMode:units SpreadMethod:spread {_BRUSH}"
_TILE = (
    f"!TileMode:tiling Viewbox:4 Viewport:4 ViewportUnits:units ViewboxUnits:units Stretch:stretch {_BRUSH}"
)
_OBJECTS = {
    "element": {
        "Path": f"!Data:geometry {_SHAPE}",
        "Rectangle": f"!Width:1 !Height:1 RadiusX:1 RadiusY:1 {_SHAPE}",
        "Ellipse": f"!Width:1 !Height:1 {_SHAPE}",
        "Polygon": f"!Points:8 FillRule:rule {_SHAPE}",
        "Line": f"!X2:1 !Y2:1 !Stroke:brush {_SHAPE}",
        "Canvas": _PANEL,
        "Grid": f"!RowDefinitions:row* !ColumnDefinitions:column* {_PANEL}",
        "ScrollViewer": f"HorizontalScrollBarVisibility:bars Padding:4 {_PANEL}",
        "ContentControl": f"Content:element {_PANEL}",
        "StackPanel": _PANEL,
        "DockPanel": f"LastChildFill:flag {_PANEL}",
        "Border": f"!BorderThickness:4 !BorderBrush:brush CornerRadius:4 Padding:1 {_PANEL}",
        "UserControl": f"!Resources:resource* HorizontalContentAlignment:across {_PANEL}",
        "Viewbox": f"!:element Stretch:stretch {_LAYOUT}",
        "Image": f"!Source:drawing Stretch:stretch {_LAYOUT}",
    },
    "drawing": {
        "GeometryDrawing": "!Geometry:geometry !Brush:brush Pen:pen",
        "DrawingGroup": "!:drawing* ClipGeometry:geometry Transform:transform OpacityMask:brush",
        "DrawingImage": "!Drawing:drawing",
        "ImageDrawing": "!ImageSource:drawing !Rect:4",
    },
    "geometry": {
        "EllipseGeometry": "!RadiusX:1 !RadiusY:1 Center:2 Transform:transform",
        "RectangleGeometry": "!Rect:4 RadiusX:1 RadiusY:1 Transform:transform",
        "LineGeometry": "StartPoint:2 !EndPoint:2",
        "PathGeometry": "!:figure* FillRule:rule Transform:transform",
        "GeometryGroup": "!:geometry* FillRule:rule Transform:transform",
        "CombinedGeometry": "!Geometry1:geometry !Geometry2:geometry !GeometryCombineMode:combination",
    },
    "figure": {"PathFigure": "!:segment* StartPoint:2 IsClosed:flag IsFilled:flag"},
    "segment": {
        "LineSegment": "!Point:2 IsStroked:flag IsSmoothJoin:flag",
        "ArcSegment": "!Point:2 !Size:2 RotationAngle:1 IsLargeArc:flag IsStroked:flag",
        "PolyBezierSegment": "!Points:8 IsStroked:flag IsSmoothJoin:flag",
        "QuadraticBezierSegment": "!Point1:2 !Point2:2",
    },
    "brush": {
        "SolidColorBrush": "!Color:color Opacity:share",
        "LinearGradientBrush": f"StartPoint:2 EndPoint:2 {_GRADIENT}",
        "RadialGradientBrush": f"GradientOrigin:2 RadiusX:1 RadiusY:1 {_GRADIENT}",
        "DrawingBrush": f"!Drawing:drawing {_TILE}",
        "VisualBrush": f"!Visual:element {_TILE}",
    },
    "transform": {
        "RotateTransform": "!Angle:1 CenterX:1",
        "ScaleTransform": "!ScaleX:share ScaleY:1",
        "SkewTransform": "!AngleX:1 AngleY:1",
        "MatrixTransform": "!Matrix:6",
        "CompositeTransform": "Rotation:1 SkewX:1 ScaleY:1 TranslateX:1",
        "TransformGroup": "!:transform*",
    },
    "effect": {"BlurEffect": "Radius:1", "DropShadowEffect": "BlurRadius:1 ShadowDepth:1 Color:color"},
    "pen": {"Pen": "!Brush:brush Thickness:1 EndLineCap:cap LineJoin:join DashStyle:dashes"},
    "dashes": {"DashStyle": "!Dashes:2 Offset:1"},
    "numbers": {
        "Point": "!X:1 Y:1",
        "Rect": "X:1 Location:2 !Width:1 !Height:1",
        "Thickness": "!Left:1 Bottom:1",
        "Matrix": "M12:1 OffsetX:1",
        "Color": "ScA:share ScR:share G:1",
        "PointCollection": "!:numbers*",
    },
    "stop": {"GradientStop": "!Color:color !Offset:share"},
    "row": {"RowDefinition": "!Height:track MinHeight:1 MaxHeight:1"},
    "column": {"ColumnDefinition": "!Width:track MinWidth:1 MaxWidth:1"},
    "style": {"Style": "!:setter* !TargetType:target BasedOn:style Triggers:setter*"},
    "setter": {"Setter": "!Property:property !Value:brush"},
}
_WORDS = {
    "color": "Red #08f #80ff0000 Transparent sc#1,.5,2,-1 Navy #01000000",
    "share": "1 .5 0 2 -1 1e-9 1e9 .9",
    "flow": "RightToLeft LeftToRight",
    "bars": "Auto Hidden Disabled Visible",
    "flag": "True False",
    "side": "Left Top Right Bottom",
    "across": "Left Center Right Stretch",
    "visibility": "Visible Hidden Collapsed",
    "stretch": "Fill None Uniform UniformToFill",
    "cap": "Round Square Triangle Flat",
    "join": "Round Bevel Miter",
    "rule": "EvenOdd Nonzero",
    "units": "Absolute RelativeToBoundingBox",
    "spread": "Pad Reflect Repeat",
    "tiling": "None Tile FlipX FlipXY",
    "combination": "Union Xor Exclude Intersect",
    "track": "* Auto 30 2* 0* 1e-320* 1e9*",
    "target": "Path Rectangle Canvas Style Setter {x:Type}",
    "property": "Fill Stroke Background Grid.Background Style Data Setters Value",
    "key": "a b c",
}
_EXTENSIONS = ("{StaticResource a}", "{DynamicResource b}", "{StaticResource c}", "{x:Null}", "{Binding}")
_DEEPEST = 5


def _object(dice: Dice, family: str, depth: int, head: str = "") -> str:
    if family == "resource":
        family, head = dice.pick(list(_OBJECTS)), dice.pick([' x:Key="a"', ' x:Key="b"', ' x:Key="c"', ""])
    elif dice.one_in(256):
        family = dice.pick(list(_OBJECTS))
    kind, listed = dice.pick(list(_OBJECTS[family].items()))
    properties = listed.split()
    chosen = [each[1:] for each in properties if each[0] == "!"]
    chosen += [dice.pick(properties).lstrip("!") for _ in range(dice.below(4))]
    inside = ""
    for name, form in dict(each.rsplit(":", 1) for each in chosen).items():
        if name and (text := _text(dice, form)) is not None:
            head += f' {name}="{text}"'
        elif depth < _DEEPEST:
            count = 1 + dice.below(3) if form.endswith("*") else 1
            inner = "numbers" if form.isdigit() else form.rstrip("*")
            objects = "".join(_object(dice, inner, depth + 1) for _ in range(count))
            inside += f"<{kind}.{name}>{objects}</{kind}.{name}>" if name else objects
    return f"<{kind}{head}>{inside}</{kind}>"


def _text(dice: Dice, form: str) -> str | None:
    if dice.one_in(4 if form == "style" else 48):
        return dice.pick(_EXTENSIONS)
    if form.isdigit():
        return None if dice.one_in(64) else dice.numbers(int(form))
    if form in ("row*", "column*") and dice.one_in(3):
        return dice.several(4, lambda: dice.pick(_WORDS["track"].split()), ",")
    if form in _WORDS:
        return dice.pick(_WORDS[form].split())
    if form in ("brush", "geometry") and not dice.one_in(3):
        return _text(dice, "color") if form == "brush" else path_data(dice, 3)
    return None


def generate(dice: Dice) -> str:
    family = dice.pick(["element"] * 5 + ["drawing", "geometry", "brush"])
    return dice.damaged(_object(dice, family, 0, _NAMESPACES))


def parse(text: str) -> None:
    read_document(text.encode(errors="surrogatepass"), "art.xaml", on_disk=False, width=None, name=None)


def check(text: str) -> None:
    drop(jn.load_art(io.BytesIO(text.encode(errors="surrogatepass"))))
