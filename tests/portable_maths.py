"""Finds arithmetic whose last bit depends on the system, the processor or the version of Python."""

import ast
import re

_ELEMENTARY = r"(a|arc)?(sin|cos|tan)h?|(a|arc)tan2|exp(2|m1)?|log(2|10|1p|addexp|space)?|(float_)?pow(er)?"
_OTHERS = r"cbrt|erfc?|l?gamma|sumprod|sinc|angle|geomspace"
_BLAS = r"linalg|v?dot|vecdot|matvec|vecmat|inner|matmul|tensordot|einsum|cov|corrcoef|convolve|poly\w+|fft"
_BANNED = re.compile(
    rf"(math|np)\.({_ELEMENTARY}|{_OTHERS})|np\.({_BLAS}|hypot|interp|argpartition)|pow|statistics\.\w+"
)
_BANNED_METHODS = {"argpartition", "uniform", "normal", "gauss", "standard_normal", "exponential"}
_EXCUSE = re.compile(r"# (integers|only drawn)\b")


def faults_in(source):
    """Line and text, but for lines and functions whose comment says `integers` or `only drawn`."""
    bvh, lines = ast.parse(source), source.splitlines()
    kernels = [node for node in ast.walk(bvh) if _is_decorated(node, "kernel")]
    shared = [node for node in ast.walk(bvh) if _is_decorated(node, "jitable")]
    only_compiled = {node for function in kernels for node in ast.walk(function)}
    compiled = only_compiled | {node for function in shared for node in ast.walk(function)}
    functions = [node for node in ast.walk(bvh) if isinstance(node, ast.FunctionDef)]
    excused = {
        node for each in functions if _EXCUSE.search(lines[each.lineno - 1]) for node in ast.walk(each)
    }
    return sorted(
        (node.lineno, ast.unparse(node))
        for node in ast.walk(bvh)
        if node not in excused
        and _is_fault(node, node in compiled, node in only_compiled)
        and not any(map(_EXCUSE.search, lines[node.lineno - 1 : node.end_lineno]))
    )


def _is_decorated(node, name):
    return any(ast.unparse(each).startswith(name) for each in getattr(node, "decorator_list", ()))


def _is_fault(node, is_compiled, is_only_compiled):
    match node:
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.MatMult() | ast.Pow()):
            return True
        case ast.BinOp(op=ast.Pow(), left=base, right=exponent):
            # Numba multiplies out a written whole exponent. Python asks the C library, unless all is whole.
            return not (_is_whole(exponent) and (is_only_compiled or _is_whole(base)))
        case ast.Attribute(value=ast.Name("math"), attr="hypot" | "dist"):
            return is_compiled  # Python has its own, which round correctly; numba asks the C library
        case ast.Attribute() | ast.Name():
            return bool(_BANNED.fullmatch(ast.unparse(node)))
        case ast.ImportFrom(module=module, names=names):
            prefix = {"numpy": "np"}.get(module, module)
            return module == "numpy.linalg" or any(_BANNED.fullmatch(f"{prefix}.{n.name}") for n in names)
        case ast.Call(func=ast.Name("sum"), args=[terms, *_]):
            return not _is_count(getattr(terms, "elt", None))  # Python 3.12 adds floats in another way
        case ast.Call(func=ast.Attribute(attr="argsort")):
            return "kind='stable'" not in ast.unparse(node)  # ties fall as the processor's sort leaves them
        case ast.Call(func=ast.Attribute(attr=method)):
            has_one_argument = len(node.args) == 1 and not isinstance(node.args[0], ast.Starred)
            return method in _BANNED_METHODS or (method == "dot" and has_one_argument)
        case ast.keyword(arg="fastmath"):
            return True
    return False


def _is_whole(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, int)


def _is_count(node):
    return isinstance(node, ast.Compare) or (node is not None and ast.unparse(node).startswith("len("))
