"""A rewriting of shaders for Mesa's llvmpipe, which fetches each number of a uniform anew for each pixel.

That was half of a surface's cost. A flat input costs it nothing, so the vertex shader reads the fragment
shader's uniforms and hands them on. Arrays and samplers are left as they are.
"""

import re

_UNIFORM = re.compile(r"^uniform (float|int|vec[234]|mat[234]) (\w+);", re.MULTILINE)
_CONDITION = re.compile(r"[ \t]*#(if|elif|else|endif)")
_LINE = re.compile(r".*^#line (\d+)\n", re.DOTALL | re.MULTILINE)
_MAIN = re.compile(r"void\s+main\s*\(\s*\)\s*\{")


def uniforms_to_varyings(vertex: str, fragment: str) -> tuple[str, str]:
    """The two sources, changed so that they draw the same."""
    if not (main := _MAIN.search(vertex)):
        return vertex, fragment
    known, declarations, copies = {name for _, name in _UNIFORM.findall(vertex)}, [], []
    for line in fragment.splitlines():
        if _CONDITION.match(line):
            declarations.append(line)
            copies.append(line)
        elif uniform := _UNIFORM.match(line):
            kind, name = uniform.groups()
            declarations += [uniform[0]] * (name not in known)
            declarations.append(f"out Relayed_{name} {{ flat {kind} {name}; }} relayed_{name};")
            copies.append(f"relayed_{name}.{name} = {name};")
    before, after = vertex[: main.start()], vertex[main.end() :]
    return (
        "\n".join([before, *declarations, main[0], *copies, _line_after(vertex[: main.end()]), after]),
        _UNIFORM.sub(r"in Relayed_\2 { flat \1 \2; };", fragment),
    )


def _line_after(text: str) -> str:
    """The directive that has errors numbered as if nothing had been put in at the end of this text."""
    last = _LINE.match(text)
    below = text[last.end() :].count("\n") if last else 0
    return f"#line {int(last[1]) + below}" if last else ""
