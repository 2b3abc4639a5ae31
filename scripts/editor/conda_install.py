"""Installs a package from conda-forge. Usage: conda_install.py SPEC FOLDER"""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(spec: str, folder: str) -> None:
    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


asyncio.run(main(*sys.argv[1:]))
# Skip Python's shutdown, during which the library's background threads sometimes crash.
os._exit(0)
