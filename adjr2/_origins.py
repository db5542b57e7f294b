"""Products are formed from numbers that are measured from their middle. This file undoes that.

A time such as 1,700,000,000 seconds has a square of 19 digits, and a float keeps 16. The bend that
the square is meant to fit lies in the digits that are lost. So each number x that a product
multiplies is replaced, in its own column too, by the *shifted* x − m, where its *origin* m is its
middle value. A product keeps its parts, so this changes no fitted value, sum of squares or
leverage. It changes only the coefficients, and a caller wants those of the columns *as given*.

Method. Multiplying out gives each column as given in terms of the shifted ones. For a square,

    x² = (x − m)² + 2m (x − m) + m².

So the matrix as given is the shifted matrix times some E, the *expansion*. Then coefficients b of
the shifted columns are coefficients E⁻¹b of those as given.
"""

from itertools import product as all_choices
from math import prod

import numpy as np

from adjr2._columns import Array
from adjr2._layout import Layout, ProductColumn


def expansion(layout: Layout) -> Array:
    """E, for the intercept and then the layout's columns. Each of its columns is one expansion."""
    multiplied: list[tuple[int, ...]] = [()]  # The intercept is a product of nothing.
    for position, column in enumerate(layout.columns):
        if isinstance(column, ProductColumn):
            multiplied.append(column.multiplies)
        else:
            multiplied.append((position,))
    place_of = {positions: place for place, positions in enumerate(multiplied)}

    matrix = np.zeros((len(multiplied), len(multiplied)))
    for place, positions in enumerate(multiplied):
        # A term of the expansion takes, from each bracket (x − m) + m, one or the other.
        for takes_origin in all_choices([False, True], repeat=len(positions)):
            choices = list(zip(positions, takes_origin, strict=True))
            shifted = tuple(position for position, taken in choices if not taken)
            origins = [layout.origins.get(position, 0) for position, taken in choices if taken]
            matrix[place_of[shifted], place] += prod(origins)
    return matrix


def expansion_among(kept: list[int], redundant: list[int], whole: Array, stand_ins: Array) -> Array:
    """E for one model's intercept and kept columns, given the `whole` E of its design.

    Each column of `stand_ins` is the regression of a redundant column on those. Every product must
    come after its parts.
    """
    places = [0, *(column + 1 for column in kept)]
    on_kept = whole[np.ix_(places, places)]
    # A product's expansion may call for a part that is redundant, whose regression then stands in.
    on_redundant = whole[np.ix_(np.array(redundant, int) + 1, places)]
    # A column is expanded only in those before it, so anything below the diagonal is rounding.
    upper: Array = np.triu(on_kept + stand_ins @ on_redundant)
    return upper
