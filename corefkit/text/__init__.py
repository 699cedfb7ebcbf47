"""The learned front end, which finds tags, syntax and mentions in bare words."""

from corefkit.text._front_end import FrontEnd

__all__ = ["FrontEnd"]
