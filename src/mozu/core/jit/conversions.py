"""A float that no integer can hold becomes the same integer on every processor: the least there is.

That is x86-64's answer. ARM's own is the nearest, and 0 for NaN, so a loop that is empty on the one could be
endless on the other.
"""

from typing import Any

from llvmlite import binding, ir

_IS_X86 = binding.get_process_triple().startswith("x86_64")


class PortableBuilder(ir.IRBuilder):
    def fptosi(self, value: Any, typ: Any, name: str = "") -> Any:
        whole = super().fptosi(value, typ, name)
        if _IS_X86 or typ.width < 32:  # both make a narrower one by cutting a wider one short
            return whole
        limit = 1 << typ.width - 1
        is_above = self.fcmp_ordered(">", value, value.type(-float(limit)))
        is_below = self.fcmp_ordered("<", value, value.type(float(limit)))
        return self.select(self.and_(is_above, is_below), whole, typ(-limit))
