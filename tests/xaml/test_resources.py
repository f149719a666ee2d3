"""Resources, styles, picking by name, and what is left out or refused."""

import pytest

from jounce import ArtError, ArtWarning

BLOCK = 'Width="20" Height="10"'
ICONS = """<ResourceDictionary>
  <Color x:Key="Sea">#FF0000FF</Color>
  <SolidColorBrush x:Key="Ink" Color="{StaticResource Sea}"/>
  <Geometry x:Key="Shape">M0,0 H20 V10 H0Z</Geometry>
  <DrawingImage x:Key="Image"><DrawingImage.Drawing>
    <GeometryDrawing x:Name="Drawing" Brush="{StaticResource Ink}" Geometry="{StaticResource Shape}"/>
  </DrawingImage.Drawing></DrawingImage>
  <DrawingBrush x:Key="Brush"><DrawingBrush.Drawing>
    <GeometryDrawing Brush="Blue" Geometry="M5,5 h20 v10 h-20z"/>
  </DrawingBrush.Drawing></DrawingBrush>
  <Canvas x:Key="Canvas" Width="20" Height="10">
    <Path Fill="{DynamicResource Ink}" Data="{StaticResource ResourceKey=Shape}"/>
  </Canvas>
  <ControlTemplate x:Key="Template"><Rectangle Width="20" Height="10" Fill="Blue"/></ControlTemplate>
</ResourceDictionary>"""


@pytest.mark.parametrize("name", ["Shape", "Image", "Drawing", "Brush", "Canvas", "Template"])
def test_each_kind_of_resource_can_be_picked(draw, name):
    picture = draw(ICONS, name)
    assert (picture.size, picture.area) == ((20, 10), 200)
    assert picture.at(5, 5) == (0, 0, 0 if name == "Shape" else 255, 255)
    assert picture.svg.xpath("count(//*[@id=$name])", name=name) == 1


def test_a_dictionary_lists_its_drawings(convert):
    with pytest.raises(ArtError, match="name=: 'Shape'; 'Image'; 'Brush'; 'Canvas'; 'Template'"):
        convert(ICONS)
    with pytest.raises(ArtError, match=r"nothing named 'Imgae'\. It has 'Image'"):
        convert(ICONS, "Imgae")


def test_a_dictionary_of_one_drawing_needs_no_name(draw):
    assert (
        draw('<ResourceDictionary><Geometry x:Key="a">M0,0H9V9H0Z</Geometry></ResourceDictionary>').area == 81
    )


@pytest.mark.filterwarnings("error")
def test_a_picked_element_keeps_its_place(on_canvas):
    picture = on_canvas(
        f"""<Rectangle {BLOCK} Fill="Red"/><Button/><Canvas Canvas.Left="30" {BLOCK} Background="Red">
        <Canvas.Children><Rectangle x:Name="it" {BLOCK} Canvas.Top="40" Fill="Red"/>
        </Canvas.Children></Canvas>""",
        "it",
    )
    assert picture.bounds == (30, 40, 50, 50)


def test_the_nearest_resource_wins_and_merged_ones_are_found(on_canvas):
    picture = on_canvas("""<Canvas.Resources><ResourceDictionary><ResourceDictionary.MergedDictionaries>
          <ResourceDictionary><sys:Double x:Key="Side">30</sys:Double></ResourceDictionary>
        </ResourceDictionary.MergedDictionaries><Brush x:Key="Ink">Red</Brush></ResourceDictionary>
        </Canvas.Resources>
        <Canvas><Canvas.Resources><Brush x:Key="Ink">Lime</Brush></Canvas.Resources>
        <Rectangle Width="{StaticResource Side}" Height="10" Fill="{StaticResource Ink}"/></Canvas>""")
    assert (picture.area, picture.at(5, 5)) == (300, (0, 255, 0, 255))


def test_own_values_outrank_a_style_which_outranks_its_base(on_canvas):
    picture = on_canvas("""<Canvas.Resources>
        <Style x:Key="Base"><Setter Property="Shape.Fill" Value="Red"/>
          <Setter Property="Width" Value="5"/></Style>
        <Style TargetType="{x:Type Rectangle}" BasedOn="{StaticResource Base}">
          <Setter Property="Width" Value="30"/><Setter Property="Height" Value="99"/></Style>
        </Canvas.Resources><Rectangle Height="10"/>""")
    assert (picture.area, picture.at(5, 5)) == (300, (255, 0, 0, 255))


def test_one_warning_names_all_that_is_left_out(on_canvas):
    with pytest.warns(ArtWarning) as caught:
        picture = on_canvas(f"""<Button x:Name="Go"/>
            <Rectangle {BLOCK} Fill="{{Binding Ink}}"/>
            <Image Source="http://example.invalid/a.png"/><Border Background="{{StaticResource Theme}}"/>""")
    (message,) = (str(warning.message) for warning in caught)
    for part in ("art.xaml", "Button 'Go' (line 1)", "{Binding Ink}", "(line 2)", "a.png", "'Theme'"):
        assert part in message
    assert picture.area == 200


@pytest.mark.parametrize(
    ("xaml", "message"),
    [
        ("", "has nothing to draw"),
        ("<TextBlock>Hello</TextBlock>", "nothing to draw. Left out: TextBlock"),
        ('\n<Path x:Name="p" Fill="Red" Data="M0,0 L5"/>', "line 2: Path 'p' cannot be drawn.*character 8"),
        (f'<Ellipse {BLOCK} Fill="Rde"/>', "unknown colour 'Rde'"),
        ('<Ellipse Width="1,5"/>', "'1,5' in Width"),
        ('<Ellipse Width="-5"/>', "negative Width"),
        ('<Ellipse Width="1e99"/>', "no number within"),
        ('<Ellipse Margin="1,2,3"/>', "1 or 2 or 4 numbers in Margin"),
        ('<Ellipse Stretch="Wide"/>', "use one of None, Fill"),
        ('<Polygon Points="1,2 3"/>', "odd count"),
    ],
)
def test_an_error_names_the_file_and_the_cause(on_canvas, xaml, message):
    with pytest.raises(ArtError, match=f"art.xaml.*{message}"):
        on_canvas(xaml)


def groups(count, uses, first='<GeometryDrawing x:Key="g0" Brush="Red" Geometry="M0,0H9V9H0Z"/>'):
    """A dictionary in which each drawing uses the one before."""
    use = '<StaticResource ResourceKey="g{}"/>'
    entries = (f'<DrawingGroup x:Key="g{i + 1}">{use.format(i) * uses}</DrawingGroup>' for i in range(count))
    return f"<ResourceDictionary>{first}{''.join(entries)}</ResourceDictionary>", f"g{count}"


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (groups(20, 10), "elements when each use of a resource is counted"),
        (groups(2000, 1), "nest more than 100 deep"),
        (
            groups(2, 1, '<StaticResource x:Key="g0" ResourceKey="g2"/>'),
            "refers to itself: 'g2' > 'g1' > 'g0'",
        ),
        (
            groups(
                1,
                1,
                '<DrawingGroup x:Key="g0"><DrawingGroup.Children>{StaticResource g1}</DrawingGroup.Children>'
                "</DrawingGroup>",
            ),
            "refers to itself",
        ),
        (("<Grid>" * 200 + "</Grid>" * 200, None), "nest more than 100 deep"),
        ((f'<Polygon Points="{"1,2 " * 101_000}"/>', None), "Polygon has more than 200,000 coordinates"),
        (groups(2, 10, f'<Geometry x:Key="g0">M{"1,2 " * 6000}</Geometry>'), "1,000,000 coordinates"),
    ],
    ids=["expansion", "chain", "circle", "circle in text", "nesting", "points", "repeated points"],
)
def test_a_file_past_a_limit_is_refused(convert, document, message):
    with pytest.raises(ArtError, match=message):
        convert(*document)


@pytest.mark.parametrize("holder", ["Grid", "Viewbox", "Border", "StackPanel"])
def test_the_deepest_nesting_allowed_is_drawn(draw, holder):
    assert draw(f"<{holder}>" * 98 + f'<Rectangle {BLOCK} Fill="Red"/>' + f"</{holder}>" * 98).area == 200
