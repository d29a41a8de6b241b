"""Finds the global names that compiled code reads and binds."""

import dis
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from bookbuild.runtime.inputs import iter_code_objects

_READ_OPCODES = {dis.opmap[name] for name in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME")}
_BIND_OPCODES = {dis.opmap[name] for name in ("STORE_NAME", "STORE_GLOBAL")}


class NameUsage(NamedTuple):
    required: set[str]  # read before the code binds them
    rebound: set[str]  # read after a binding, which a branch may skip
    bound: set[str]


def analyze_names(module: CodeType) -> NameUsage:
    required, read, bound = set[str](), set[str](), set[str]()
    for instruction in dis.get_instructions(module):
        if instruction.opcode in _BIND_OPCODES:
            bound.add(instruction.argval)
        elif instruction.opcode in _READ_OPCODES:
            (read if instruction.argval in bound else required).add(instruction.argval)
    for constant in module.co_consts:
        if isinstance(constant, CodeType):
            read.update(iter_global_reads(constant))
    required |= read - bound
    return NameUsage(required, read - required, bound)


def iter_global_reads(function_code: CodeType) -> Iterator[str]:
    for code in iter_code_objects(function_code):
        yield from (i.argval for i in dis.get_instructions(code) if i.opcode in _READ_OPCODES)
