"""Turns the XAML of WPF and Silverlight into SVG, so that both share one drawing model."""

from jounce._art.xaml.convert import to_svg

__all__ = ["to_svg"]
