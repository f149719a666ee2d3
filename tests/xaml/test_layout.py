import math

import pytest

import jounce as jn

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
    "right to left mirrors the children": (
        f'<Canvas {PAGE} FlowDirection="RightToLeft"><Rectangle {BLOCK} Canvas.Left="10"/></Canvas>',
        (70, 0, 90, 10),
    ),
    "a path inherits the direction": (
        f"""<Grid {PAGE} FlowDirection="RightToLeft"><Path Fill="Red" Data="M0,0H9V9H0Z"/></Grid>""",
        (91, 0, 100, 9),
    ),
    "unless it has its own": (
        f"""<Grid {PAGE} FlowDirection="RightToLeft">
        <Path FlowDirection="LeftToRight" Fill="Red" Data="M0,0H9V9H0Z"/></Grid>""",
        (0, 0, 9, 9),
    ),
    "an image does not": (
        f"""<Grid {PAGE} FlowDirection="RightToLeft"><Image Stretch="Fill"><Image.Source><DrawingGroup>
        <GeometryDrawing Brush="Transparent" Geometry="M0,0H10V6H0Z"/>
        <GeometryDrawing Brush="Red" Geometry="M0,0H1V1H0Z"/></DrawingGroup></Image.Source></Image></Grid>""",
        (0, 0, 10, 10),
    ),
    "the cut at an element's size is not mirrored": (
        f'<Canvas {PAGE}><Path {BLOCK} FlowDirection="RightToLeft" Data="M35,0H50V9H35Z"/></Canvas>',
        (0, 0, 15, 9),
    ),
    "the render transform follows the layout transform": (
        f"""<Canvas {PAGE}><Rectangle {BLOCK} Canvas.Left="30" LayoutTransform="0,1,-1,0,0,0"
        RenderTransform="2,0,0,2,0,0"/></Canvas>""",
        (30, 0, 50, 40),
    ),
    "a slanted element stretches": (
        f'<Grid {PAGE}><Rectangle Fill="Red" LayoutTransform=".6,.8,-.8,.6,0,0"/></Grid>',
        (18.75, 0, 81.25, 60),  # 37.5 by 50: each side takes half of the height.
    ),
    "so does a skewed one": (
        f'<Grid {PAGE}><Rectangle Fill="Red" LayoutTransform="1,0,1,1,0,0"/></Grid>',
        (0, 5, 100, 55),
    ),
    "a turned element is cut at its slot": (
        f"""<Grid {PAGE} RowDefinitions="15,*"><Rectangle {BLOCK} LayoutTransform="0,1,-1,0,0,0"/></Grid>""",
        (45, 0, 55, 15),
    ),
    "tracks as a list": (
        f"""<Grid {PAGE} ColumnDefinitions="10, auto 1*,2*" RowDefinitions="0.25in,*">
        <Rectangle Grid.Column="3" Grid.Row="1" Fill="Red"/></Grid>""",
        (40, 24, 100, 60),
    ),
    "a star track holds its content": (
        f"""<Grid {PAGE}><Grid HorizontalAlignment="Left" ColumnDefinitions="*,*"><Rectangle Width="4"/>
        <Rectangle Grid.Column="1" {BLOCK}/></Grid></Grid>""",
        (4, 25, 24, 35),
    ),
    "a span leaves the stars their shares": (
        f"""<Grid {PAGE} ColumnDefinitions="*,3*"><Rectangle Grid.ColumnSpan="2" Width="100"/>
        <Rectangle Fill="Red"/></Grid>""",
        (0, 0, 25, 60),
    ),
    "a span is shared out after the single cells": (
        f"""<Grid {PAGE} ColumnDefinitions="Auto,Auto"><Rectangle Grid.ColumnSpan="2" Width="40"/>
        <Rectangle Width="40"/><Rectangle Grid.Column="1" {BLOCK}/></Grid>""",
        (40, 25, 60, 35),
    ),
    "a maximum that a minimum relieves does not bind": (
        f"""<Grid {PAGE}><Grid.ColumnDefinitions><ColumnDefinition MaxWidth="45"/>
        <ColumnDefinition MinWidth="80"/></Grid.ColumnDefinitions><Rectangle Fill="Red"/></Grid>""",
        (0, 0, 20, 60),
    ),
    "a star row gets what an Auto row leaves": (
        f"""<Grid {PAGE} ColumnDefinitions="Auto,*" RowDefinitions="Auto,*,10">
        <Rectangle Grid.Row="1" Height="99"/><Rectangle Grid.Column="1" Height="20"/>
        <Rectangle Grid.Row="2" Grid.Column="1" Fill="Red"/></Grid>""",
        (0, 50, 100, 60),
    ),
    **{
        f"what a {kind} takes from its border and padding": (
            f'<{kind} {PAGE} BorderThickness="2" Padding="5" {more}><Rectangle Fill="Red"/></{kind}>',
            (inset, inset, 100 - inset, 60 - inset),
        )
        for kind, inset, more in (
            ("ContentControl", 0, ""),
            ("Page", 0, ""),
            ("Window", 2, ""),
            ("ScrollViewer", 5, 'VerticalScrollBarVisibility="Auto"'),
            ("UserControl", 7, ""),
        )
    },
    "a ContentControl has no background": (
        f'<ContentControl {PAGE} Background="Red"><Rectangle {BLOCK}/></ContentControl>',
        (40, 25, 60, 35),
    ),
    "a UserControl aligns its content": (
        f'<UserControl {PAGE} HorizontalContentAlignment="Right"><Rectangle {BLOCK}/></UserControl>',
        (80, 25, 100, 35),
    ),
    "a ScrollViewer's content has no end": (
        f"""<ScrollViewer {PAGE} VerticalScrollBarVisibility="Hidden"><Viewbox>
        <Rectangle Width="1" Height="1" Fill="Red"/></Viewbox></ScrollViewer>""",
        (0, 0, 100, 60),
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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("xaml", "bounds"), CASES.values(), ids=CASES)
def test_element_is_placed(draw, xaml, bounds):
    picture = draw(xaml)
    assert picture.size == (100, 60)
    assert picture.bounds == pytest.approx(bounds, abs=0.3)


def test_corners_that_overlap_share_their_side(draw):
    picture = draw('<Border Width="40" Height="100" CornerRadius="30,0,0,0" Background="Red"/>')
    assert picture.area == pytest.approx(4000 - (1 - math.pi / 4) * 30 * 30, rel=0.002)
    picture = draw('<Border Width="40" Height="100" CornerRadius="60,20,0,0" Background="Red"/>')
    assert picture.area == pytest.approx(4000 - (1 - math.pi / 4) * (30 * 60 + 10 * 20), rel=0.002)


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


def test_an_endless_page_is_refused(convert):
    flat = '<Viewbox Height="90"><Rectangle Width="90" Height="1e-320"/></Viewbox>'
    with pytest.raises(jn.ArtError, match="Border would be infinitely large"):
        convert(f'<Border CornerRadius="9" Background="Red">{flat}</Border>')
