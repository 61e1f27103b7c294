"""Maturin's build backend, after a step that builds the page. An sdist already holds the page."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

Settings = dict[str, Any] | None
IS_CHECKOUT = not Path("PKG-INFO").exists()
BASH = shutil.which("bash") or "bash"

if IS_CHECKOUT and not shutil.which("cargo"):
    # tools/dev can get Rust from micromamba, and every one of maturin's hooks needs it.
    FIND = 'source tools/setup.sh && need_toolchain >&2 && printf %s "$PATH"'
    os.environ["PATH"] = subprocess.check_output([BASH, "-c", FIND], text=True)


def build_page(settings: Settings) -> None:
    """With maturin's unoptimised profile, the page is not optimised either."""
    if IS_CHECKOUT:
        is_quick = "--profile=dev" in maturin.get_maturin_pep517_args(settings)
        subprocess.run([BASH, "tools/dev", "build", *(["--dev"] if is_quick else [])], check=True)


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    build_page(config_settings)
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    build_page(config_settings)
    return str(maturin.build_editable(wheel_directory, config_settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    build_page(config_settings)
    return str(maturin.build_sdist(sdist_directory, config_settings))
