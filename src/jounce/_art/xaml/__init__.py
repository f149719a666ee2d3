"""Turns the XAML of WPF and Silverlight into SVG, so that both share one drawing model."""
