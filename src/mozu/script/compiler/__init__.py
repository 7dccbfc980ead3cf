"""Compiles Lua to Lua whose suspended calls can be written down and taken up again.

Each function becomes a flat list of steps, one to a line, over numbered slots. A step does at most one
thing that could wait: a call, or an operator that has a metamethod. So the debug library's current line
says where a frame stands, and its slots say all the rest. A captured variable is a table of one field.

Saves name functions, steps and slots by number. Numbering them otherwise needs a new save format.
"""
