import pytest

BLOCK = 'Width="20" Height="10" Fill="Black"'
PAGE = 'Width="100" Height="60"'
COLUMNS = """<Grid.ColumnDefinitions><ColumnDefinition Width="10"/><ColumnDefinition Width="Auto"/>
    <ColumnDefinition/><ColumnDefinition Width="2*"/></Grid.ColumnDefinitions>
    <Rectangle Grid.Column="1" Width="30"/>"""

CASES = {
    "canvas right and bottom": (
        f'<Canvas {PAGE}><Rectangle {BLOCK} Canvas.Right="5" Canvas.Bottom="7"/></Canvas>',
        (75, 43, 95, 53),
    ),
    "margin adds to canvas left": (
        f'<Canvas {PAGE}><Rectangle {BLOCK} Canvas.Left="5" Margin="3,4"/></Canvas>',
        (8, 4, 28, 14),
    ),
    "a canvas does not clip": (
        f'<Canvas {PAGE}><Canvas Width="5" Height="5"><Rectangle {BLOCK}/></Canvas></Canvas>',
        (0, 0, 20, 10),
    ),
    "unless it is told to": (
        f"""<Canvas {PAGE}><Canvas Width="5" Height="5" ClipToBounds="True">
        <Rectangle {BLOCK}/></Canvas></Canvas>""",
        (0, 0, 5, 5),
    ),
    "a path is cut at its size": (
        f'<Canvas {PAGE}><Path {BLOCK} Data="M5,5 H90 V50 H5Z"/></Canvas>',
        (5, 5, 20, 10),
    ),
    "a sized shape is centred in a grid": (f"<Grid {PAGE}><Rectangle {BLOCK}/></Grid>", (40, 25, 60, 35)),
    "an unsized one fills it": (
        f'<Grid {PAGE}><Ellipse Fill="Red" Margin="1,2,3,4"/></Grid>',
        (1, 2, 97, 56),
    ),
    "up to its maximum": (f'<Grid {PAGE}><Rectangle Fill="Red" MaxWidth="50"/></Grid>', (25, 0, 75, 60)),
    "alignment": (
        f"""<Grid {PAGE}><Rectangle {BLOCK} Margin="5"
        HorizontalAlignment="Right" VerticalAlignment="Top"/></Grid>""",
        (75, 5, 95, 15),
    ),
    "star columns share what is left": (
        f'<Grid {PAGE}>{COLUMNS}<Rectangle Grid.Column="2" Fill="Red"/></Grid>',
        (40, 0, 60, 60),
    ),
    "column span": (
        f'<Grid {PAGE}>{COLUMNS}<Rectangle Grid.Column="1" Grid.ColumnSpan="2" Fill="Red"/></Grid>',
        (10, 0, 60, 60),
    ),
    "hidden keeps its room, collapsed does not": (
        f"""<StackPanel {PAGE}><Rectangle {BLOCK} Visibility="Hidden"/>
        <Rectangle {BLOCK} Visibility="Collapsed"/><Rectangle {BLOCK}/></StackPanel>""",
        (40, 10, 60, 20),
    ),
    "the last docked child fills": (
        f"""<DockPanel {PAGE}><Rectangle DockPanel.Dock="Right" Width="30"/>
        <Rectangle DockPanel.Dock="Top" Height="10"/><Rectangle Fill="Red"/></DockPanel>""",
        (0, 10, 70, 60),
    ),
    "border and padding": (
        f'<Border {PAGE} BorderThickness="2" Padding="3,4"><Rectangle Fill="Red"/></Border>',
        (5, 6, 95, 54),
    ),
    "a viewbox scales and centres": (f"<Viewbox {PAGE}><Rectangle {BLOCK}/></Viewbox>", (0, 5, 100, 55)),
    "or fills": (f'<Viewbox {PAGE} Stretch="Fill"><Rectangle {BLOCK}/></Viewbox>', (0, 0, 100, 60)),
    "or only shrinks": (
        f'<Viewbox {PAGE} StretchDirection="DownOnly"><Rectangle {BLOCK}/></Viewbox>',
        (40, 25, 60, 35),
    ),
    "a layout transform moves the box too": (
        f"""<Canvas {PAGE}><Rectangle {BLOCK} Canvas.Left="30"><Rectangle.LayoutTransform>
        <RotateTransform Angle="90"/></Rectangle.LayoutTransform></Rectangle></Canvas>""",
        (30, 0, 40, 20),
    ),
    "design size": (
        f'<UserControl d:DesignWidth="100" d:DesignHeight="60"><Rectangle {BLOCK}/></UserControl>',
        (40, 25, 60, 35),
    ),
    **{
        root: (f"<{root} {PAGE}><Canvas><Rectangle {BLOCK}/></Canvas></{root}>", (0, 0, 20, 10))
        for root in ("Window", "Page", "UserControl", "sys:PhonePage")
    },
}


@pytest.mark.parametrize(("xaml", "bounds"), CASES.values(), ids=CASES)
def test_element_is_placed(draw, xaml, bounds):
    picture = draw(xaml)
    assert picture.size == (100, 60)
    assert picture.bounds == pytest.approx(bounds, abs=0.3)


def test_a_page_with_no_size_holds_all_that_is_drawn(draw):
    picture = draw(
        '<Page><Canvas><Path Data="M-5,10 H30 V40 H-5Z" Stroke="Red" StrokeThickness="4"/></Canvas></Page>'
    )
    assert picture.size == (39, 42)
    assert picture.area == pytest.approx(39 * 34 - 31 * 26, rel=0.004)


def test_the_background_of_an_unsized_canvas_covers_its_content(draw):
    picture = draw(f'<Canvas Background="Lime"><Rectangle {BLOCK} Canvas.Left="10"/></Canvas>')
    assert (picture.at(5, 5), picture.at(15, 5)) == ((0, 255, 0, 255), (0, 0, 0, 255))


@pytest.mark.parametrize("owner", ["Panel", "Canvas"])
def test_z_index_outranks_the_order(on_canvas, owner):
    picture = on_canvas(
        f'<Rectangle Width="9" Height="9" Fill="Red" {owner}.ZIndex="1"/><Rectangle {BLOCK}/>'
    )
    assert picture.at(5, 5) == (255, 0, 0, 255)


def test_a_lone_star_row_fills_the_grid_however_small_its_weight(draw):
    rows = '<Grid.RowDefinitions><RowDefinition Height="1e-320*"/></Grid.RowDefinitions>'
    picture = draw(f'<Grid Width="40" Height="30">{rows}<Ellipse Fill="Red"/></Grid>')
    assert picture.bounds == pytest.approx((0, 0, 40, 30), abs=0.3)
