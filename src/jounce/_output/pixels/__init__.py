"""The formats that hold pixels."""
