import io

import numpy as np
import pytest
import resvg_py
from lxml import etree
from PIL import Image

from jounce._art.xaml.convert import to_svg
from jounce._geometry.stack import on_deep_stack

NAMESPACES = (
    ' xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"'
    ' xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"'
    ' xmlns:sys="clr-namespace:System;assembly=mscorlib"'
    ' xmlns:d="http://schemas.microsoft.com/expression/blend/2008"'
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    ' xmlns:av="http://schemas.microsoft.com/winfx/2006/xaml/presentation"'
)
ZOOM = 4


class Picture:
    """What resvg draws for some XAML, measured in the XAML's pixels."""

    def __init__(self, svg):
        self.svg = svg
        self.size = float(svg.get("width")), float(svg.get("height"))
        png = on_deep_stack(resvg_py.svg_to_bytes, svg_string=etree.tostring(svg).decode(), zoom=ZOOM)
        self.pixels = np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGBA"))

    @property
    def area(self):
        return self.pixels[..., 3].sum() / 255 / ZOOM**2

    @property
    def bounds(self):
        ys, xs = np.nonzero(self.pixels[..., 3] > 20)
        return tuple(np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / ZOOM)

    def at(self, x, y):
        return tuple(self.pixels[int(y * ZOOM), int(x * ZOOM)].tolist())


@pytest.fixture
def convert():
    """The SVG for a XAML document, whose root is given the usual namespaces."""

    def run(text, name=None):
        text = text.strip()
        end = min(text.find(mark) % (len(text) + 1) for mark in " />")
        parser = etree.XMLParser(huge_tree=True)
        root = etree.fromstring(text[:end] + NAMESPACES + text[end:], parser)
        return to_svg(root, source="art.xaml", name=name)

    return run


@pytest.fixture
def draw(convert):
    return lambda text, name=None: Picture(convert(text, name))


@pytest.fixture
def on_canvas(draw):
    return lambda text, name=None: draw(f'<Canvas Width="120" Height="120">{text}</Canvas>', name)
