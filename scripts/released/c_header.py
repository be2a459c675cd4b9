"""Usage: c_header.py RELEASED.h CURRENT.h

Prints a C11 program that compiles against the current header, and links with the library, only
if they keep all that the released header declares. The compiler works out both layouts.
"""

import re
import sys

STRUCT = r"typedef struct (\w+) \{(.*?)\} \w+;"


def read(path):
    with open(path) as file:
        return re.sub(r"//.*", "", file.read())


def structs(header):
    """The names of each struct's fields, but for the room that later releases may take up."""

    def names(body):
        return [name for name in re.findall(r"(\w+)(?:\[\w+\])*;", body) if name != "reserved"]

    return {name: (names(body), body) for name, body in re.findall(STRUCT, header, re.S)}


def require(condition, complaint):
    print(f'_Static_assert({condition}, "{complaint}");')


released, current = map(read, sys.argv[1:])
print('#include "marbles.h"')
print("#define SAME(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))")

for name, value in re.findall(r"^#define (\w+) (.+)", released, re.M):
    require(f"{name} == {value} && SAME({name}, {value})", f"{name} has another value")

for type, name in re.findall(r"^typedef ([\w ]+) (\w+);", released, re.M):
    require(f"SAME({name}, {type})", f"{name} has another type")

for name, (fields, body) in structs(released).items():
    now, then = name, f"struct Released{name}"
    print(f"{then} {{{body}}};")
    require(f"sizeof({now}) == sizeof({then}) && _Alignof({now}) == _Alignof({then})", f"{name} has another size")
    for field in fields:
        require(f"offsetof({now}, {field}) == offsetof({then}, {field})", f"{name}.{field} has moved")
        require(f"SAME((({now} *)0)->{field}, (({then} *)0)->{field})", f"{name}.{field} has another type")
    # A released program leaves anything in the padding, and zeros only in `reserved`.
    room = f"offsetof({then}, reserved)" if "reserved" in body else f"sizeof({then})"
    for field in structs(current).get(name, [[]])[0]:
        if field not in fields:
            require(f"offsetof({now}, {field}) >= {room}", f"{name}.{field} is new, and not in the reserved room")

functions = re.findall(r"^(\w[\w *]*?)(marbles_\w+)(\(.*?\));", released, re.M | re.S)
assert len(functions) == len(re.findall(r"marbles_\w+\(", released)) > 0, "a function was not understood"
for output, name, inputs in functions:
    require(f"SAME(&{name}, {output}(*){inputs})", f"{name} has another signature")
    print(f"void (*const linked_{name})(void) = (void (*)(void)){name};")
print("int main(void) {}")
