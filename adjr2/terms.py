"""Products of predictors, and the rule that a product keeps its parts.

A *term* is a column's name or a product. Its *variables* are the columns that it multiplies, and
their number is its *degree*. A product's *parts* are the terms with one variable fewer: a:b has the
parts a and b, and a:b:c has a:b, a:c and b:c. Without its parts, a model would change with the
choice of each variable's zero or baseline.
"""

from typing import Self

from adjr2._table import Columns, Names, is_name, names_in
from adjr2.errors import InputError

MAX_DEGREE = 10


class Product(str):
    """The name of a product, such as "a:b", which remembers the columns that it multiplies."""

    variables: Names

    def __new__(cls, variables: Names) -> Self:
        term = super().__new__(cls, ":".join(map(str, variables)))
        term.variables = variables
        return term

    def __reduce__(self) -> tuple[type[Self], tuple[Names]]:
        # Otherwise a copy would be made from the text, and take each letter for a variable.
        return type(self), (self.variables,)


def product(a: str, b: str) -> str:
    """The product of two predictors, to be listed wherever a predictor's name can be.

    It is named `a:b`. Either may be a factor, which gives a column for each level after the
    first. `product("a", "a")` is a square. Either may be a product too, which gives a cube or an
    interaction of three.

    Examples:
        >>> import adjr2
        >>> square = adjr2.product("area", "area")
        >>> result = adjr2.compare_data(
        ...     adjr2.flats(), response="rent",
        ...     reduced=["area"], added=[square],
        ... )
        >>> square, round(result.f, 2)
        ('area:area', 0.11)
    """
    for argument, term in {"a": a, "b": b}.items():
        if not is_name(term):
            kind = type(term).__name__
            raise InputError(argument, f"{argument} must be the name of a column, not a {kind}")
    variables = variables_of(a) + variables_of(b)
    if len(variables) > MAX_DEGREE:
        cause = f"a and b multiply {len(variables)} columns"
        raise InputError("b", f"{cause}; a product takes at most {MAX_DEGREE}")
    return Product(variables)


def variables_of(term: str) -> Names:
    if isinstance(term, Product):
        return term.variables
    return (term,)


def products_among(terms: Names) -> list[Product]:
    return [term for term in terms if isinstance(term, Product)]


def plain_among(terms: Names) -> Names:
    """The terms that are not products, but columns of the table."""
    return tuple([term for term in terms if not isinstance(term, Product)])


def by_degree(terms: Names) -> Names:
    """The terms with each product after its parts, and otherwise in their order, as R puts them."""
    if not products_among(terms):
        return terms
    return tuple(sorted(terms, key=lambda term: len(variables_of(term))))


def model_in(argument: str, names: Columns, allow_empty: bool = True) -> Names:
    """The terms that a caller gave for `argument`, which must make a model by themselves."""
    terms = names_in(argument, names, allow_empty)
    require_parts(argument, terms, among=terms, place=argument)
    return terms


def nested_models_in(reduced: Columns, added: Columns) -> tuple[Names, Names]:
    """The arguments of a comparison, once both of its models are known to keep their parts."""
    reduced = model_in("reduced", reduced)
    added = names_in("added", added, allow_empty=False)
    require_parts("added", added, among=reduced + added, place="reduced or added")
    return reduced, added


def require_parts(argument: str, terms: Names, among: Names, place: str) -> None:
    """Refuses any product in `terms` that lacks a part `among` those, which `place` describes."""
    products = products_among(terms)
    if not products:
        return
    present = {_identity(variables_of(term)) for term in among}
    for term in products:
        for part in _parts(term):
            if _identity(part) not in present:
                name = part[0] if len(part) == 1 else Product(part)
                fault = f"{argument} has the product {term!r} without its part {name!r}"
                raise InputError(argument, fault, hint=f"list that part in {place}")


def parts_among(terms: Names) -> Names:
    """Those of the terms that are a part of another."""
    parts: set[Names] = set()
    for term in products_among(terms):
        parts.update(map(_identity, _parts(term)))
    return tuple(term for term in terms if _identity(variables_of(term)) in parts)


def refuse_repeated_product(terms: Names) -> None:
    """Refuses a product that is named twice, in any order, or that has the name of a column."""
    seen = set()
    for term in products_among(terms):
        identity = _identity(term.variables)
        if identity in seen or terms.count(term) > 1:
            raise InputError("data", f"the product {term!r} is named twice: it can have one role")
        seen.add(identity)


def _parts(term: Product) -> list[Names]:
    """The variables of each part."""
    variables = term.variables
    return [variables[:place] + variables[place + 1 :] for place in reversed(range(len(variables)))]


def _identity(variables: Names) -> Names:
    """What a:b and b:a have in common."""
    return tuple(sorted(variables, key=str))
