"""A module that is imported late."""

from typing import final


class Sheet:
    @final
    def export(self) -> None:
        raise ValueError("export, new")
