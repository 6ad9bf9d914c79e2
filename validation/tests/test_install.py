"""The installed tree, used from outside the checkout."""

import os
import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", build, "--prefix", folder)
    return folder


def test_installed_runners_use_only_the_installed_libraries(prefix, build, program):
    runner = prefix / "bin/arm_compute_validation"
    assert str(build) not in run("ldd", runner)
    assert program(runner).one("--case=NEON/GEMM")["status"] == "passed"


@pytest.mark.parametrize(("generator", "unpack"), [("TGZ", ["tar", "-xf"]), ("DEB", ["dpkg", "-x"])])
def test_packages_hold_working_runners(generator, unpack, build, program, tmp_path):
    run("cpack", "--config", build / "CPackConfig.cmake", "-G", generator, "-B", tmp_path)
    (package,) = [path for path in tmp_path.iterdir() if path.is_file()]
    root = tmp_path / "root"
    root.mkdir()
    run(*unpack, package, *(["."] if generator == "DEB" else []), cwd=root)
    (runner,) = root.glob("*/bin/arm_compute_validation")
    assert str(build) not in run("ldd", runner)
    assert program(runner).one("--case=NEON/GEMM")["status"] == "passed"
    if generator == "DEB":
        assert "libgomp1" in run("dpkg-deb", "--field", package, "Depends")


def test_an_acl_program_builds_with_pkg_config(prefix, tmp_path):
    (folder,) = prefix.glob("lib*/**/pkgconfig")
    flags = run(
        "pkg-config", "--cflags", "--libs", "arm_compute", env=os.environ | {"PKG_CONFIG_PATH": str(folder)}
    ).split()
    run(
        "g++",
        "-std=c++20",
        "-Wall",
        "-Wextra",
        "-Wpedantic",
        "-Werror",
        EXAMPLES / "gemm.cpp",
        *flags,
        "-o",
        tmp_path / "gemm",
    )
    assert run(tmp_path / "gemm", env={"LD_LIBRARY_PATH": str(folder.parent)}) == "d(3, 1) = 26\n"


def test_own_kernels_get_both_runners(prefix, program, tmp_path):
    run(
        "cmake", "-S", EXAMPLES / "own_kernel", "-B", tmp_path, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}"
    )
    run("cmake", "--build", tmp_path)
    assert "0 tests failed out of 2" in run("ctest", "--test-dir", tmp_path, "--output-on-failure")
    test = program(tmp_path / "own_benchmark").one(
        "--filter=^Mine/Cube", "--instruments=context_switches", "--iterations=3"
    )
    assert len(test["measurements"]["Kernel/Context switches"]["raw"]) == 3
    assert test["performance"]["roofline"]["share"] > 0
