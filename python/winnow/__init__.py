"""Finds and removes text that does not belong, by way of the `winnow` command."""

from winnow.client import Finding, Result, Winnow
from winnow.process import WinnowError

__all__ = ["Finding", "Result", "Winnow", "WinnowError"]
