"""Numba's IR to LLVM's, in a fraction of the instructions that numba writes and LLVM must then clear away.

Numba keeps each variable in memory, counts each reference, and copies an array's structure to the stack to
index it. Here what kernels do most is written directly. All else is left to numba.
"""

from collections import Counter
from typing import Any

from llvmlite.ir import Ret
from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.callconv import RETCODE_NONE, RETCODE_OK
from numba.core.lowering import Lower
from numba.core.postproc import PostProcessor
from numba.np.arrayobj import load_item, store_item

from mozu.core.jit import builtin_calls, instructions
from mozu.core.jit.aggregates import FoldingBuilder
from mozu.core.jit.ownership import TAKING_APART, holds_memory, owners

_FINE = RETCODE_OK, RETCODE_NONE


class LeanLower(Lower):
    def __init__(self, context: Any, library: Any, fndesc: Any, func_ir: Any, typing: Any) -> None:
        assignments = [each for block in func_ir.blocks.values() for each in block.find_insts(ir.Assign)]
        self._owners = owners(assignments, fndesc.typemap) if context.enable_nrt else set()
        if self._owners:
            PostProcessor(func_ir).run(emit_dels=True)
        counts = Counter(each.target.name for each in assignments)
        self._assigned_once = {name for name, count in counts.items() if count == 1} - self._owners
        self._values: dict[str, Any] = {}
        self._typing, self._implementations = typing, dict[Any, Any]()
        self._callees: dict[Any, tuple[Any, Any, Any]] = {}
        super().__init__(context, library, fndesc, func_ir)
        self._counting, self._borrowing = self.context, self.context.subtarget(enable_nrt=False)

    def init(self) -> None:
        self._singly_assigned_vars, self._blk_local_varmap = set[str](), dict[str, Any]()

    def lower_normal_function(self, fndesc: Any) -> None:
        """In such an order that a variable's one assignment comes before its uses."""
        self.setup_function(fndesc)
        self.builder = builder = FoldingBuilder(self.entry_block)
        self.extract_function_arguments()
        end_of_entry, order = builder.block, compute_cfg_from_blocks(self.func_ir.blocks).topo_order()
        self.blkmap = {label: self.function.append_basic_block(f"B{label}") for label in sorted(order)}
        self.pre_lower()
        for label in order:
            builder.position_at_end(self.blkmap[label])
            for statement in self.func_ir.blocks[label].body:
                self._lower(statement)
        builder.position_at_end(end_of_entry)
        builder.branch(self.blkmap[self.firstblk])
        builder.finish()
        ends = (block.terminator for block in self.function.blocks)
        self.library.may_fail = any(isinstance(end, Ret) and end.return_value not in _FINE for end in ends)

    def create_cpython_wrapper(self, release_gil: bool = False) -> None:
        """Python keeps the arguments alive. They need owners of their own only if they might come back."""
        is_plain = all(map(_is_plain, self.fndesc.argtypes)) and not holds_memory(self.fndesc.restype)
        self.context = self._borrowing if is_plain else self._counting
        super().create_cpython_wrapper(release_gil)

    def _lower(self, statement: Any) -> None:
        self.loc, self.context = statement.loc, self._counting
        if isinstance(statement, ir.Assign):
            name, kind = statement.target.name, self.typeof(statement.target.name)
            if name not in self._owners and holds_memory(kind):
                self.context = self._borrowing
            self.storevar(self.lower_assign(kind, statement), name)
        elif isinstance(statement, ir.StaticSetItem) and self._is_item(statement.target, statement.index_var):
            signature = self.fndesc.calltypes[statement]
            self.lower_setitem(statement.target, statement.index_var, statement.value, signature)
        elif not isinstance(statement, ir.Del) or statement.value in self._owners:
            self.lower_inst(statement)

    def loadvar(self, name: str) -> Any:
        if name in self._values:
            return self._values[name]
        self._assigned_once.discard(name)  # it is read before that, round a loop
        return super().loadvar(name)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if name in self._assigned_once:
            self._values[name] = value
        elif name in self._owners:
            super().storevar(value, name)
        else:
            self.builder.store(value, self.getvar(name))

    def lower_assign(self, ty: Any, inst: Any) -> Any:
        is_callee = isinstance(ty, types.Dispatcher)
        return self.context.get_dummy_value() if is_callee else super().lower_assign(ty, inst)

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        direct = self._part_of(expr.value, resty, expr) if expr.op in TAKING_APART else None
        return direct or super().lower_expr(resty, expr)

    def _part_of(self, whole: Any, wanted: Any, expr: Any) -> Any:
        """None for what is left to numba."""
        context, builder = self.context, self.builder
        kind, value = self.typeof(whole.name), self.loadvar(whole.name)
        match expr.op:
            case "getitem" if self._is_item(whole, expr.index):
                return self._item(wanted, whole, expr.index)
            case "static_getitem" if self._is_item(whole, expr.index_var):
                return self._item(wanted, whole, expr.index_var)
            case "static_getitem" if isinstance(kind, types.Record) and isinstance(wanted, types.NestedArray):
                return instructions.nested_array(context, builder, kind, value, expr.index)
            case "getattr" if isinstance(kind, types.Array) and expr.attr == "shape":
                return builder.extract_value(value, instructions.SHAPE)
            case "getiter" if instructions.is_plain_range(builder, kind, value):
                return instructions.begin_range(context, builder, value)
            case "iternext" if kind == types.range_iter64_type:
                return instructions.next_in_range(context, builder, wanted, value)
            case "pair_first" | "pair_second" if not holds_memory(wanted):
                return builder.extract_value(value, int(expr.op == "pair_second"))
        return None

    def lower_setitem(self, target_var: Any, index_var: Any, value_var: Any, signature: Any) -> Any:
        array = self.typeof(target_var.name)
        if not self._is_item(target_var, index_var) or isinstance(array.dtype, types.Record):
            return super().lower_setitem(target_var, index_var, value_var, signature)
        value = self._cast_var(value_var, signature.args[2])
        value = self.context.cast(self.builder, value, signature.args[2], array.dtype)
        return store_item(self.context, self.builder, array, value, self._address(target_var, index_var))

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        if expr.static_lhs is not ir.UNDEFINED or expr.static_rhs is not ir.UNDEFINED:
            return super().lower_binop(resty, expr, op)
        signature = self.fndesc.calltypes[expr]
        if (key := (op, signature.args, self.context)) not in self._implementations:
            function = self._typing.resolve_value_type(op)
            exact = self._typing.resolve_function_type(function, signature.args, {})
            self._implementations[key] = self.context.get_function(function, exact)
        operands = tuple(map(self._cast_var, (expr.lhs, expr.rhs), signature.args))
        result = self._implementations[key](self.builder, operands)
        return self.context.cast(self.builder, result, signature.return_type, resty)

    def _lower_call_normal(self, fnty: Any, expr: Any, signature: Any) -> Any:
        if signature.recvr:
            return super()._lower_call_normal(fnty, expr, signature)
        context, builder, function = self.context, self.builder, getattr(fnty, "typing_key", None)
        arguments = self.fold_call_args(fnty, signature, expr.args, expr.vararg, expr.kws)
        if isinstance(fnty, types.Dispatcher) and not isinstance(signature.return_type, types.Optional):
            return self._call(fnty.dispatcher.overloads[signature.args], arguments)
        if direct := builtin_calls.emit(context, builder, function, signature, arguments):
            return direct
        if (key := (fnty, signature.args, context)) not in self._implementations:
            self._implementations[key] = context.get_function(fnty, signature)
        return self._implementations[key](builder, arguments, self.loc)

    def _call(self, callee: Any, arguments: list[Any]) -> Any:
        """It is handed our own place for an exception, so passing one on is only returning its status."""
        context, builder, described = self.context, self.builder, callee.fndesc
        if described not in self._callees:
            layout = context.call_conv.get_function_type(described.restype, described.argtypes)
            function = cgutils.get_or_insert_function(self.module, layout, described.mangled_name)
            result = cgutils.alloca_once(builder, layout.args[0].pointee)
            self._callees[described] = function, result, context.get_arg_packer(described.argtypes)
            context.add_linking_libs([callee.library])
        function, result, packer = self._callees[described]
        raised = self.function.args[1]
        status = builder.call(function, [result, raised, *packer.as_arguments(builder, arguments)])
        if getattr(callee.library, "may_fail", True):
            has_failed = builder.and_(*(builder.icmp_signed("!=", status, fine) for fine in _FINE))
            with builder.if_then(has_failed, likely=False):
                builder.ret(status)
        return self._unpacked(described.restype, builder.load(result))

    def _unpacked(self, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Boolean):
            return self.builder.icmp_unsigned("!=", value, value.type(0))
        return self.context.get_returned_value(self.builder, kind, value)

    def _is_item(self, array: Any, index: Any) -> bool:
        """Whether that is one number or record of an array."""
        if index is None or not isinstance(kind := self.typeof(array.name), types.Array):
            return False
        indices = _as_tuple(self.typeof(index.name))
        are_whole = len(indices) == kind.ndim > 0 and all(isinstance(each, types.Integer) for each in indices)
        return are_whole and isinstance(kind.dtype, types.Number | types.Boolean | types.Record)

    def _item(self, wanted: Any, array: Any, index: Any) -> Any:
        kind, address = self.typeof(array.name), self._address(array, index)
        if isinstance(kind.dtype, types.Boolean):
            item = self._unpacked(kind.dtype, self.builder.load(address))
        else:
            item = load_item(self.context, self.builder, kind, address)
        return self.context.cast(self.builder, item, kind.dtype, wanted)

    def _address(self, array: Any, index: Any) -> Any:
        given, kind = self.loadvar(index.name), self.typeof(index.name)
        values = cgutils.unpack_tuple(self.builder, given) if isinstance(kind, types.BaseTuple) else [given]
        indices = list(zip(values, _as_tuple(kind), strict=True))
        whole = self.loadvar(array.name)
        return instructions.item_address(self.context, self.builder, self.typeof(array.name), whole, indices)


def _as_tuple(kind: Any) -> tuple[Any, ...]:
    return tuple(getattr(kind, "types", ()) if isinstance(kind, types.BaseTuple) else [kind])


def _is_plain(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return all(map(_is_plain, _as_tuple(kind)))
    return isinstance(kind, types.Array) or not holds_memory(kind)
