"""Has each changed function set its byte of the marks as it begins. No other function is touched."""

from __future__ import annotations

import builtins
import os
import sys

# Importing `typing` would slow every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from types import FrameType
    from typing import Any

FOLDER = os.path.dirname(__file__)
# Among the built-ins, so that no module gets a new name.
MARKS = "__patchwalk_marks__"
if TYPE_CHECKING:
    from types import CodeType
else:
    CodeType = type((lambda: None).__code__)


def put_mark(function: ast.FunctionDef | ast.AsyncFunctionDef, slot: int) -> None:
    """The mark has the place of the statement that it precedes, so tracebacks stay as they are."""
    import ast

    # The built-ins are reset before the last destructors run.
    mark = ast.parse(f"try: {MARKS}[{slot}] = 1\nexcept NameError: pass").body[0]
    first = 0 if ast.get_docstring(function, clean=False) is None else 1
    for part in ast.walk(mark):
        ast.copy_location(part, function.body[min(first, len(function.body) - 1)])
    function.body.insert(first, mark)


def marked(code: CodeType, functions: dict[tuple[str, int], int]) -> CodeType:
    """Compiles a module's source again, with the marks."""
    import ast
    import warnings

    with open(code.co_filename, "rb") as file:
        source = file.read()
    # The module's own compilation has given them.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source, code.co_filename)
        lines = [line for _, line in functions]
        nodes: list[Any] = list(tree.body)
        while nodes:
            node = nodes.pop()
            first = min([getattr(part, "lineno", 0) for part in [node, *getattr(node, "decorator_list", [])]])
            if first and not any(first <= line <= node.end_lineno for line in lines):
                continue
            nodes.extend(part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.expr))
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and (node.name, first) in functions:
                put_mark(node, functions[node.name, first])
        return compile(tree, code.co_filename, "exec", dont_inherit=True)


def replace_functions(code: CodeType, twin: CodeType) -> None:
    """Changes the constants of a running module in place. Python offers no way to give it other code."""
    import ctypes

    olds = [index for index, constant in enumerate(code.co_consts) if isinstance(constant, CodeType)]
    news = [constant for constant in twin.co_consts if isinstance(constant, CodeType)]
    are_alike = [code.co_consts[old].co_name for old in olds] == [new.co_name for new in news]
    if sys.implementation.name != "cpython" or not are_alike:
        raise ValueError
    items = (ctypes.c_void_p * len(code.co_consts)).from_address(id(code.co_consts) + tuple.__basicsize__)
    for old, new in zip(olds, news):
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(new))
        items[old] = id(new)


def install() -> None:
    import json
    import mmap
    from importlib.machinery import SourceFileLoader

    with open(os.path.join(FOLDER, "plan.json"), "rb") as file:
        plan = json.load(file)
    with open(plan["marks"], "r+b") as shared:
        marks = mmap.mmap(shared.fileno(), 0)
    setattr(builtins, MARKS, marks)
    marks[plan["ready"]] = 1
    files = plan["files"]
    names = {os.path.basename(path) for path in files}

    def target_of(path: str) -> Any:
        return files.get(os.path.abspath(path)) or files.get(os.path.realpath(path))

    def probe(code: CodeType, target: Any, is_running: bool) -> CodeType:
        marks[target["read"]] = 1
        functions = {(name, line): slot for name, line, slot in target["functions"]}
        for key in [key for key in functions if key[0] == "<module>"]:
            marks[functions.pop(key)] = 1
        try:
            twin = marked(code, functions) if functions else code
            if is_running and functions:
                replace_functions(code, twin)
            return twin
        except Exception:
            marks[target["unprobed"]] = 1
            return code

    get_plain_code = SourceFileLoader.get_code

    # The loader has cached the plain code by then.
    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        code = get_plain_code(self, fullname)
        target = code and os.path.basename(code.co_filename) in names and target_of(code.co_filename)
        return probe(code, target, False) if code and target else code

    SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]

    # The main script is not imported. Its first frame is the first that has no caller.
    def catch_the_script(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_back is None and frame.f_code.co_name == "<module>":
            sys.setprofile(None)
            if target_of(frame.f_code.co_filename) is script:
                probe(frame.f_code, script, True)

    script = target_of(sys.argv[0]) if getattr(sys, "argv", None) else None
    if script:
        sys.setprofile(catch_the_script)


sys.path[:] = [folder for folder in sys.path if folder != FOLDER]
try:
    install()
except Exception:
    # The application goes on without probes. The runner sees that none became ready.
    pass

# Makes way for the application's own. If there is none, `site` expects this very error.
del sys.modules[__name__]
__import__(__name__)
