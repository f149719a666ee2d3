"""What is ignored is named if it could change the picture, and only then."""

import re

import pytest

from jounce import ArtWarning
from jounce._art.xaml.node import Node
from jounce._art.xaml.vocabulary import PROPERTIES

BLOCK = 'x:Name="it" Width="20" Height="10" Fill="Red"'
TRIGGERS = """<Style.Triggers><Trigger Property="IsEnabled" Value="True">
    <Setter Property="Fill" Value="Blue"/></Trigger></Style.Triggers>"""


def block(name, value):
    return f"<Rectangle {BLOCK}><Rectangle.{name}>{value}</Rectangle.{name}></Rectangle>"


def bent(end, more=""):
    return f"""<Path Stroke="Red" {more}><Path.Data><PathGeometry><PathFigure><LineSegment Point="9,0"/>
        <LineSegment Point="{end}" IsSmoothJoin="True"/></PathFigure></PathGeometry></Path.Data></Path>"""


NAMED = {
    "the property Glow of Rectangle 'it'": f'<Rectangle {BLOCK} Glow="3"/>',
    "the property RadiusX of Ellipse 'it'": f'<Ellipse {BLOCK} RadiusX="3"/>',
    "the property Theme.Fill of Rectangle 'it'": f'<Rectangle {BLOCK} sys:Theme.Fill="Blue"/>',
    "the property Projection of Rectangle 'it'": block("Projection", "<PlaneProjection/>"),
    "the property Triggers of Rectangle 'it'": block("Triggers", "<EventTrigger/>"),
    "the property Style.Triggers of Rectangle 'it'": block("Style", f"<Style>{TRIGGERS}</Style>"),
    "the property Style.Triggers of Ellipse 'it'": f"""<Canvas.Resources><Style x:Key="a">{TRIGGERS}</Style>
        <Style TargetType="Ellipse" BasedOn="{{StaticResource a}}"/></Canvas.Resources><Ellipse {BLOCK}/>""",
    "the property Blur of Rectangle 'it'": block(
        "Style", '<Style><Setter Property="Blur" Value="1"/></Style>'
    ),
    "the property ShowGridLines of Grid": '<Grid ShowGridLines="True"/>',
    "the property SharedSizeGroup of RowDefinition": """<Grid><Grid.RowDefinitions>
        <RowDefinition SharedSizeGroup="a"/></Grid.RowDefinitions></Grid>""",
    "the property ContentTemplate of ContentControl": '<ContentControl ContentTemplate="{Binding}"/>',
    "the property KernelType of BlurEffect": block("Effect", '<BlurEffect KernelType="Box"/>'),
    "the property ColorInterpolationMode of LinearGradientBrush": block(
        "OpacityMask", '<LinearGradientBrush ColorInterpolationMode="ScRgbLinearInterpolation"/>'
    ),
    "the first of two values for the Fill of Rectangle 'it'": block("Fill", "Blue"),
    "all but the first object in the RenderTransform of Rectangle 'it'": block(
        "RenderTransform", "<ScaleTransform/><RotateTransform/>"
    ),
    "the EllipseGeometry between the tags of Path": "<Path><EllipseGeometry/></Path>",
    "the Line between the tags of Canvas": "<Canvas><Canvas.Children/><Line/></Canvas>",
    "the text 'Hello' of UserControl": "<UserControl>Hello</UserControl>",
    "the scroll bars of ScrollViewer": "<ScrollViewer/>",
    "IsSmoothJoin at a corner of Path": bent("9,9"),
    "the triangular dash caps": f'<Ellipse {BLOCK} Stroke="Red" StrokeDashArray="2"'
    ' StrokeDashCap="Triangle"/>',
    "the end caps": '<Line X2="9" Stroke="Red" StrokeDashArray="2" StrokeEndLineCap="Round"/>',
    "the resource 'a' that is nearest to Line": """<Canvas.Resources><Brush x:Key="a">Red</Brush>
        <Style TargetType="Line"><Setter Property="Stroke" Value="{DynamicResource a}"/></Style>
        </Canvas.Resources><Line><Line.Resources><Brush x:Key="a">Blue</Brush></Line.Resources></Line>""",
}
SILENT = {
    "input and help": """<Line Cursor="Hand" ToolTip="{Binding}" IsHitTestVisible="False" Tag="1"
        x:Uid="a" MouseLeftButtonDown="Go" Loaded="Go"
        AutomationProperties.Name="a" ToolTipService.Placement="Top"/>""",
    "the screen's pixels": '<Line SnapsToDevicePixels="True" RenderOptions.EdgeMode="Aliased"/>',
    "text settings": '<UserControl Foreground="Red" TextElement.FontSize="9" xml:lang="de"/>',
    "an editor's notes": """<Canvas d:IsLocked="True" mc:Ignorable="sys" sys:Note="a"><sys:Guide/>
        <d:DesignProperties.DataContext><Button/></d:DesignProperties.DataContext></Canvas>""",
    "defaults": '<Grid ShowGridLines="false"><Grid.Triggers/><UserControl Template="{x:Null}"/></Grid>',
    "what is collapsed": '<Grid Visibility="Collapsed"><Button/></Grid><TextBlock Visibility="Collapsed"/>',
    "an unused resource": '<Canvas.Resources><Line x:Key="a" Glow="1"/></Canvas.Resources>',
    "a smooth join with no corner": bent("18,0"),
    "a smooth join that is round": bent("9,9", 'StrokeLineJoin="Round"'),
    "end caps with no ends": f'<Ellipse {BLOCK} Stroke="Red" StrokeDashArray="2" StrokeEndLineCap="Round"/>',
}
SOMETHING = '<Rectangle Width="9" Height="9" Fill="Red"/>'


@pytest.mark.parametrize("phrase", NAMED)
def test_the_warning_names_the_object_and_the_cause(convert, phrase):
    with pytest.warns(ArtWarning, match=rf"Left out: {re.escape(phrase)}[^;]*\(line \d+\)\.$"):
        convert(f"<Canvas>{NAMED[phrase]}{SOMETHING}</Canvas>")


@pytest.mark.parametrize("case", SILENT)
def test_what_cannot_change_the_picture_is_not_named(convert, recwarn, case):
    convert(f"<Canvas>{SILENT[case]}{SOMETHING}</Canvas>")
    assert [str(warning.message) for warning in recwarn] == []


def test_only_what_belongs_to_a_picked_element_is_named(convert):
    with pytest.warns(ArtWarning, match=r"Left out: the property Blur of SolidColorBrush 'a' \(line 1\)\.$"):
        convert(
            """<Canvas><Canvas.Resources><SolidColorBrush x:Key="a" Color="Red" Blur="1"/></Canvas.Resources>
            <Grid Glow="1"><Button/></Grid><Line x:Name="it" X2="9" Stroke="{StaticResource a}"/></Canvas>""",
            "it",
        )


@pytest.mark.parametrize("kind", ["Path", "Rectangle", "Ellipse", "Line", "Polygon", "Border", "UserControl"])
def test_each_property_that_passes_in_silence_is_read(convert, monkeypatch, kind):
    asked, value = set(), Node.value

    def spy(node, name, **options):
        asked.add((node.kind, name))
        return value(node, name, **options)

    monkeypatch.setattr(Node, "value", spy)
    showing = {"Data": "M0,0H9V9", "Points": "0,0 9,9", "X2": "9", "Width": "9", "Height": "9"}
    showing |= {"Stroke": "Red", "BorderBrush": "Red", "BorderThickness": "1", "Style": "{x:Null}"}
    settings = " ".join(f'{name}="{text}"' for name, text in showing.items() if name in PROPERTIES[kind])
    one = f"<{kind} {settings}/>"
    convert(f"<Grid>{one}<Canvas>{one}</Canvas><DockPanel>{one}</DockPanel></Grid>")
    assert PROPERTIES[kind] - {name for each, name in asked if each == kind} <= {"Child"}
