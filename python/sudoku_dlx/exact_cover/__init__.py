"""Exact cover by dancing links, with secondary items, colours, multiplicities and costs.

An option is a collection of items. A solution is a set of options that holds each primary item
exactly once, and each secondary item at most once unless all that hold it give it the same colour.
"""

from ._numbering import Colored
from ._problem import ExactCover

__all__ = ["Colored", "ExactCover"]
