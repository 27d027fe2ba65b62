"""The optional parts that make a built-in rule set faster, or let it say more."""

from collections.abc import Mapping
from typing import NamedTuple


class Parts(NamedTuple):
    """Names each part as "module:name", so that it is loaded only when it is needed.

    Where a part is left out, Carom works from the rule set's `step` alone.
    """

    kernels: str | None = None  # a table of `search.shortest.Kernel`
    explorer: str | None = None  # a subclass of `search.explorer.Explorer`
    distances: str | None = None  # a subclass of `search.distances.GoalDistances`
    explainer: str | None = None  # a subclass of `search.explainer.Explainer`
    census: str | None = None  # a subclass of `search.census.CensusSearch`
    drafts: Mapping[str, str] | None = None  # a subclass of `Drafts` for each kind to generate
