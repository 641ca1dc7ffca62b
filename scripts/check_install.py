#!/usr/bin/env python3
"""Installs qiju from its packaged crates and from this repository's last commit, outside the checkout.

Each installed binary must behave, from an empty folder, exactly as QIJU does: the same searches in
every game, which shows that it has the same weights, and the same opening book.
"""

import argparse
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAX_CRATE_BYTES = 10 << 20


def cargo(*words: object) -> None:
    subprocess.run(["cargo", *map(str, words), "--quiet"], cwd=ROOT, check=True)


def unpacked(crates: list[Path], folder: Path) -> list[object]:
    """Cargo's flags for installing from these crates, as if the registry had them."""
    flags: list[object] = []
    for crate in crates:
        with tarfile.open(crate) as archive:
            archive.extractall(folder, filter="data")
        name, path = crate.stem.rsplit("-", 1)[0], folder / crate.stem
        patch = f"patch.crates-io.{name}.path={json.dumps(str(path))}"
        flags += ["--path", path] if name == "qiju" else ["--config", patch]
    return flags


def behaviour(qiju: Path) -> tuple[object, str]:
    """The signature of a short benchmark, and opening moves that a search of one ply would not find."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*words: str, script: str = "") -> str:
            environment = {"HOME": folder, "PATH": os.defpath}
            return subprocess.check_output(
                [qiju, *words], input=script, cwd=folder, env=environment, text=True
            )

        signature = json.loads(run("bench", "--nodes", "20000", "--json").splitlines()[-1])["signature"]
        flags, script = ["--depth", "1", "--seed", "1"], "genmove b\ngenmove w\n" * 4
        opening = run(*flags, script=script)
        if opening == run(*flags, "--no-book", script=script):
            sys.exit(f"{qiju} has no opening book")
    return signature, opening


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qiju", type=Path, help="built from the last commit")
    parser.add_argument(
        "--package-only", action="store_true", help="check the crates' sizes, and build nothing"
    )
    parser.add_argument("--target-dir", type=Path, help="to reuse compiled dependencies")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        target = args.target_dir.resolve() if args.target_dir else Path(scratch, "target")
        published = ["--workspace", "--exclude", "qiju-site", "--exclude", "qiju-wasm"]
        cargo("package", "--locked", *published, "--no-verify", "--allow-dirty", "--target-dir", target)
        crates = sorted(target.glob("package/*.crate"))
        for crate in crates:
            print(f"{crate.name}: {crate.stat().st_size / 2**20:.2f} MiB", flush=True)
            if crate.stat().st_size >= MAX_CRATE_BYTES:
                sys.exit("the crate is too large to publish")
        if args.package_only:
            return
        expected = behaviour(args.qiju.resolve())
        sources: dict[str, list[object]] = {
            "crates": unpacked(crates, Path(scratch)),
            "git": ["--git", ROOT.as_uri(), "qiju", "--locked"],
        }
        for name, source in sources.items():
            cargo("install", *source, "--root", Path(scratch, name), "--target-dir", target)
            found = behaviour(Path(scratch, name, "bin", "qiju"))
            if found != expected:
                sys.exit(f"installed from {name}: {found}, not {expected}")
            print(f"installed from {name}: signature {found[0]}, with its book", flush=True)


if __name__ == "__main__":
    main()
