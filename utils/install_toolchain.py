"""Creates a conda environment without conda. `./dev` runs this."""

import argparse
import asyncio
from pathlib import Path

import rattler
import yaml


async def install(prefix: Path, specification: Path, downloads: Path) -> None:
    environment = yaml.safe_load(specification.read_bytes())
    packages = await rattler.solve(
        [name for name in environment["channels"] if name != "nodefaults"],
        [rattler.MatchSpec(text) for text in environment["dependencies"]],
        gateway=rattler.Gateway(downloads / "indexes"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, prefix, downloads / "packages", show_progress=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="the folder to create")
    parser.add_argument("specification", type=Path, help="an environment.yml")
    parser.add_argument("downloads", type=Path, help="the folder for downloads")
    asyncio.run(install(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
