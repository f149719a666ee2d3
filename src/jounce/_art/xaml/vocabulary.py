"""The types and properties that are read, and those that are known to leave a still picture as it is."""

from __future__ import annotations

import re

# Set on a child for its panel to read. Any other `Type.Property` is a long way to write `Property`.
ATTACHED = (
    *("Canvas.Left", "Canvas.Top", "Canvas.Right", "Canvas.Bottom", "DockPanel.Dock"),
    *("Grid.Row", "Grid.Column", "Grid.RowSpan", "Grid.ColumnSpan"),
)
# The properties of each value that is a list of numbers, in the order of its text.
FIELDS = {
    "Point": ("X", "Y"),
    "Size": ("Width", "Height"),
    "Rect": ("X", "Y", "Width", "Height"),
    "Thickness": ("Left", "Top", "Right", "Bottom"),
    "CornerRadius": ("TopLeft", "TopRight", "BottomRight", "BottomLeft"),
    "Matrix": ("M11", "M12", "M21", "M22", "OffsetX", "OffsetY"),
}
# The property that the objects between a type's tags belong to.
CONTENT = {
    kind: name
    for name, kinds in {
        "Children": "Canvas Grid StackPanel DockPanel DrawingGroup GeometryGroup TransformGroup",
        "Child": "Border Viewbox",
        "Content": "Window Page UserControl ContentControl ScrollViewer",
        "Figures": "PathGeometry",
        "Segments": "PathFigure",
        "GradientStops": "LinearGradientBrush RadialGradientBrush",
        "Setters": "Style",
        "VisualTree": "ControlTemplate DataTemplate",
        "Items": "DoubleCollection DrawingCollection GeometryCollection GradientStopCollection "
        "PathFigureCollection PathSegmentCollection PointCollection TransformCollection",
    }.items()
    for kind in kinds.split()
}
# Properties that may hold several objects.
LISTS = {*CONTENT.values(), "RowDefinitions", "ColumnDefinitions", "Points", "StrokeDashArray", "Dashes"}
# Properties that are not read, and the value at which that makes no difference.
DEFAULTS = {
    "AutoLayoutContent": "true",
    "ColorInterpolationMode": "srgblinearinterpolation",
    "KernelType": "gaussian",
    "OverridesDefaultStyle": "false",
    "ShowGridLines": "false",
}

_ELEMENT = (
    "Width Height MinWidth MinHeight MaxWidth MaxHeight Margin HorizontalAlignment VerticalAlignment ZIndex "
    "Visibility FlowDirection Clip ClipToBounds Opacity OpacityMask Effect BitmapEffect Style "
    f"LayoutTransform RenderTransform RenderTransformOrigin {' '.join(ATTACHED)}"
)
_PEN = "Thickness StartLineCap EndLineCap DashCap LineJoin MiterLimit"
_STROKE = " ".join(f"Stroke{name}" for name in (*_PEN.split(), "DashArray", "DashOffset"))
_SHAPE = f"{_ELEMENT} Fill Stretch Stroke {_STROKE}"
_BORDER = f"{_ELEMENT} Background BorderBrush BorderThickness Padding"
_CONTROL = f"{_BORDER} HorizontalContentAlignment VerticalContentAlignment"
_BRUSH = "Opacity Transform RelativeTransform"
_GRADIENT = f"{_BRUSH} MappingMode SpreadMethod"
_TILE = f"{_BRUSH} Viewbox ViewboxUnits Viewport ViewportUnits Stretch TileMode AlignmentX AlignmentY"
_SEGMENT = "IsStroked IsSmoothJoin"
_PROPERTIES = {
    "Canvas": f"{_ELEMENT} Background",
    "Grid": f"{_ELEMENT} Background RowDefinitions ColumnDefinitions",
    "RowDefinition": "Height MinHeight MaxHeight",
    "ColumnDefinition": "Width MinWidth MaxWidth",
    "StackPanel": f"{_ELEMENT} Background Orientation",
    "DockPanel": f"{_ELEMENT} Background LastChildFill",
    "Border": f"{_BORDER} CornerRadius",
    "Window Page UserControl ContentControl": _CONTROL,
    "ScrollViewer": f"{_CONTROL} HorizontalScrollBarVisibility VerticalScrollBarVisibility",
    "Viewbox": f"{_ELEMENT} Stretch StretchDirection",
    "Image": f"{_ELEMENT} Stretch StretchDirection Source",
    "Path": f"{_SHAPE} Data",
    "Ellipse": _SHAPE,
    "Rectangle": f"{_SHAPE} RadiusX RadiusY",
    "Line": f"{_SHAPE} X1 Y1 X2 Y2",
    "Polygon Polyline": f"{_SHAPE} Points FillRule",
    "DrawingImage": "Drawing",
    "DrawingGroup": "ClipGeometry Opacity OpacityMask Transform BitmapEffect",
    "GeometryDrawing": "Geometry Brush Pen",
    "ImageDrawing": "ImageSource Rect",
    "Pen": f"{_PEN} Brush DashStyle",
    "DashStyle": "Dashes Offset",
    "Geometry StreamGeometry PathGeometry GeometryGroup": "Transform FillRule",
    "LineGeometry": "Transform StartPoint EndPoint",
    "RectangleGeometry": "Transform Rect RadiusX RadiusY",
    "EllipseGeometry": "Transform Center RadiusX RadiusY",
    "CombinedGeometry": "Transform Geometry1 Geometry2 GeometryCombineMode",
    "PathFigure": "StartPoint IsClosed IsFilled",
    "LineSegment": f"{_SEGMENT} Point",
    "QuadraticBezierSegment": f"{_SEGMENT} Point1 Point2",
    "BezierSegment": f"{_SEGMENT} Point1 Point2 Point3",
    "PolyLineSegment PolyQuadraticBezierSegment PolyBezierSegment": f"{_SEGMENT} Points",
    "ArcSegment": f"{_SEGMENT} Point Size RotationAngle IsLargeArc SweepDirection",
    "Color": "A R G B ScA ScR ScG ScB",
    "SolidColorBrush": f"{_BRUSH} Color",
    "LinearGradientBrush": f"{_GRADIENT} StartPoint EndPoint",
    "RadialGradientBrush": f"{_GRADIENT} Center GradientOrigin RadiusX RadiusY",
    "GradientStop": "Color Offset",
    "DrawingBrush": f"{_TILE} Drawing",
    "VisualBrush": f"{_TILE} Visual",
    "ImageBrush": f"{_TILE} ImageSource",
    "TranslateTransform": "X Y",
    "ScaleTransform": "CenterX CenterY ScaleX ScaleY",
    "RotateTransform": "CenterX CenterY Angle",
    "SkewTransform": "CenterX CenterY AngleX AngleY",
    "CompositeTransform": "CenterX CenterY ScaleX ScaleY SkewX SkewY Rotation TranslateX TranslateY",
    "MatrixTransform": "Matrix",
    "BlurEffect": "Radius",
    "DropShadowEffect": "BlurRadius ShadowDepth Direction Color Opacity",
    "Rect": "Location Size",
    "Style": "TargetType BasedOn Triggers",
    "Setter": "Property Value",
    "ControlTemplate DataTemplate": "TargetType DataType",
    "StaticResource DynamicResource": "ResourceKey",
    "ResourceDictionary": "MergedDictionaries",
}
_LISTED = {kind: names.split() for kinds, names in _PROPERTIES.items() for kind in kinds.split()}
PROPERTIES = {
    kind: frozenset([*_LISTED.get(kind, ()), *FIELDS.get(kind, ()), *CONTENT.get(kind, "").split()])
    for kind in (*_LISTED, *FIELDS, *CONTENT)
}

# Types whose attached properties are all about input, help, text or the screen's pixels.
SERVICES = (
    *("AutomationProperties", "ContextMenuService", "FocusManager", "InputLanguageManager", "InputMethod"),
    *("KeyboardNavigation", "Localization", "NameScope", "NumberSubstitution", "RenderOptions"),
    *("ScrollViewer", "Stylus", "TextOptions", "ToolTipService", "Typography", "Validation"),
    *("VirtualizingPanel", "VirtualizingStackPanel"),
)
_UNSEEN = (
    # Names, data and help.
    "Name Uid Tag Resources DataContext BindingGroup Language ToolTip.* ContextMenu.* VisualStateGroups",
    # Input.
    "AllowDrop (Force)?Cursor Focusable FocusVisualStyle InputScope (Input|Command)Bindings Tab(Index|Nav.*)",
    "Is(Enabled|HitTestVisible|ManipulationEnabled|TabStop) CanContentScroll Panning.*",
    # Events.
    "(Preview)?(Mouse|Key|Touch|Stylus|Pointer|Manipulation|Drag|Drop|Got|Lost|Query|Give|TextInput).*",
    ".*(Changed|Updated|Tapped|Failed) (Un)?Loaded (Source)?Initialized RequestBringIntoView",
    "Clos(ed|ing) (De)?Activated ContentRendered",
    # Text, which is reported where it stands.
    "Font.* Foreground Text(Alignment|Wrapping|Trimming) ContentStringFormat",
    # The window round the picture.
    "Title Icon Left Top Topmost Window.* Show(InTaskbar|Activated|sNavigationUI) ResizeMode SizeToContent",
    "AllowsTransparency TaskbarItemInfo KeepAlive",
    # Speed, and fitting to the pixels of a screen.
    "CacheMode RenderingBias SnapsToDevicePixels UseLayoutRounding GuidelineSet",
    "IsSharedSizeScope",  # It is SharedSizeGroup that is reported.
)
UNSEEN = re.compile("|".join([*" ".join(_UNSEEN).split(), *(rf"{each}\..*" for each in SERVICES)]), re.I)
