"""Graphs of networkx as `edges`. They are known by their methods, so it is never imported."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, Protocol, TypeGuard

from tilewise._errors import Error


class Graph(Protocol):
    """A networkx graph, or anything else that iterates over its nodes and lists its edges."""

    def __iter__(self) -> Iterator[Any]: ...

    def is_directed(self) -> bool: ...

    @property
    def edges(self) -> Any: ...


def is_graph(value: object) -> TypeGuard[Graph]:
    return hasattr(value, "is_directed") and hasattr(value, "edges")


def pairs(edges: object) -> object:
    """The value of `edges` as a request has it. A graph's nodes are the cells, in their order."""
    if not is_graph(edges):
        return list(edges) if isinstance(edges, Set | Iterator) else edges
    if edges.is_directed():
        raise Error("edges: the graph is directed: give graph.to_undirected(), or buttons")
    cells = {node: cell for cell, node in enumerate(edges)}
    if not cells:
        raise Error("edges: the graph has no nodes")
    joined: Iterable[Any] = edges.edges
    # A loop joins nothing, but tells how many cells there are when the last nodes are isolated.
    last = len(cells) - 1
    return [*((cells[one], cells[other]) for one, other, *_key in joined), (last, last)]
