"""Makes the function that begins in a line raise as soon as it is called: thrower.py FILE LINE"""

import ast
import sys
from pathlib import Path

path, line = Path(sys.argv[1]), int(sys.argv[2])
tree = ast.parse(path.read_bytes())
functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
function = next(node for node in functions if [*node.decorator_list, node][0].lineno == line)
function.body.insert(0, ast.parse("raise RuntimeError('seeded')").body[0])
path.write_text(ast.unparse(tree), encoding="utf-8")
