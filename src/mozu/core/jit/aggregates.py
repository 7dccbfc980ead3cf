"""An LLVM builder that puts a tuple or an array's structure together only if something needs it whole.

Numba rebuilds them field by field in every callee, and takes them apart again for every call and index.
"""

from typing import Any

from llvmlite import ir

from mozu.core.jit.conversions import PortableBuilder


class Aggregate(ir.Value):
    """An `insertvalue` that writes nothing until it is referred to."""

    def __init__(self, block: Any, base: Any, member: Any, index: int) -> None:
        self.type, self._block, self._inserted = base.type, block, (base, member, index)
        self.members: dict[int, Any] = {**getattr(base, "members", {}), index: member}
        self._reference = self.text = ""

    def get_reference(self) -> str:
        if not self._reference:
            base, member, index = self._inserted
            self._reference = f'%"{self._block.scope.register("whole", deduplicate=True)}"'
            operands = f"{self.type} {base.get_reference()}, {member.type} {member.get_reference()}"
            self.text = f"{self._reference} = insertvalue {operands}, {index}"
        return self._reference

    def __str__(self) -> str:
        return self.text


class FoldingBuilder(PortableBuilder):
    def insert_value(self, agg: Any, value: Any, idx: Any, name: str = "") -> Any:
        index, *deeper = idx if isinstance(idx, list | tuple) else [idx]
        if deeper:
            value = self.insert_value(self.extract_value(agg, index), value, deeper)
        self._insert(whole := Aggregate(self.block, agg, value, index))
        return whole

    def extract_value(self, agg: Any, idx: Any, name: str = "") -> Any:
        for index in idx if isinstance(idx, list | tuple) else [idx]:
            known = agg.members.get(index) if isinstance(agg, Aggregate) else None
            agg = known or super().extract_value(agg, index)
        return agg

    def finish(self) -> None:
        """Before the function is printed. An instruction refers to its operands as it writes its text."""
        blocks = self.function.blocks
        for block in blocks:
            for instruction in block.instructions:
                str(instruction)
        for block in blocks:
            block.instructions = [each for each in block.instructions if str(each)]
