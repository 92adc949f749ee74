"""Lets an ordinary object show as a widget in a notebook without depending on widgets."""

import sys
from importlib import import_module
from typing import Any, ClassVar


class ShowsAsWidget:
    """Give `_widget` as "module.Class" under `ninefold.widgets`; the class takes the object."""

    __slots__ = ()

    _widget: ClassVar[str]

    def widget(self, **options: Any) -> Any:
        """A new interactive view of this object."""
        module, name = self._widget.rsplit(".", 1)
        return getattr(import_module(f"ninefold.widgets.{module}"), name)(self, **options)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if not hasattr(shell, "kernel"):
            return {}, {}
        data, metadata = self.widget()._repr_mimebundle_()
        return {**data, "text/plain": repr(self)}, metadata
