"""Check that patchkit/manifests/caches.yaml fits every supported release. Nothing is imported."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from patchkit.hook.file_facts import FileFacts
from patchkit.manifests import caches
from tools.releases import release

RELEASES = {
    "vllm": [*(f"0.{minor}.0" for minor in range(24, 36)), "0.25.1", "0.27.1"],
    "torch": ["2.11.0", "2.12.0", "2.13.0", "2.14.0", "2.15.0", "2.16.0"],
    "triton": ["3.6.0", "3.7.1", "3.8.0", "3.9.0"],
}
# Modules that came later, together with their caches.
ABSENT = {
    "vllm.third_party.tml_fa4.cache_utils": ["0.24.0", "0.25.0", "0.25.1"],
    "torch._vendor.quack.cache.jit": ["2.11.0", "2.12.0"],
}
# What a rule's hook, or its reason, takes for granted about the module's text.
RELIED_ON = {
    "vllm.compilation.backends": ["self.compilation_config.cache_dir", "envs.VLLM_CACHE_ROOT"],
    "vllm.compilation.decorators": [
        "source_info.inlined_sources",
        "source.module",
        "envs.VLLM_CACHE_ROOT",
    ],
    "vllm.envs": ["return environment_variables[name]()"],
    "torch._inductor.codecache": ["def torch_key() -> bytes", "self.torch_version = torch_key()"],
    "triton.runtime.cache": ["{triton_key()}"],
}


def misfits(package: str, version: str) -> Iterator[str]:
    folder = release(package, version)
    for module, rules in caches.rules(FileFacts()).items():
        if module.partition(".")[0] != package:
            continue
        stem = folder.joinpath(*module.split("."))
        file = stem / "__init__.py" if stem.is_dir() else Path(f"{stem}.py")
        if file.exists() == (version in ABSENT.get(module, ())):
            yield f"{module} is {'present' if file.exists() else 'absent'}"
        if not file.exists():
            continue
        text = file.read_text("utf-8")
        yield from (
            f"{module} lacks `{words}`" for words in RELIED_ON.get(module, ()) if words not in text
        )
        for rule in rules:
            if rule["attribute"] and not _is_function(
                ast.parse(text), rule["attribute"].split(".")
            ):
                yield f"{module}:{rule['attribute']} is no function"


def _is_function(node: ast.AST | None, path: list[str]) -> bool:
    for name in path:
        node = _members(node).get(name)
    return isinstance(node, (ast.FunctionDef, ast.Lambda))


def _members(node: ast.AST | None) -> dict[object, ast.AST | None]:
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return {key.value: value for key, value in pairs if isinstance(key, ast.Constant)}
    members: dict[object, ast.AST | None] = {}
    for statement in node.body if isinstance(node, (ast.Module, ast.ClassDef)) else ():
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            members[statement.name] = statement
        elif isinstance(statement, ast.AnnAssign):
            members[ast.unparse(statement.target)] = statement.value
    return members


def main() -> int:
    status = 0
    for package, versions in RELEASES.items():
        for version in versions:
            found = list(misfits(package, version))
            print(f"{package} {version}: {'; '.join(found) or 'fits'}")
            status |= bool(found)
    return status


if __name__ == "__main__":
    sys.exit(main())
