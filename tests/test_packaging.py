"""The package as users get it: built, installed, and run away from the checkout.

Nothing here uses the network. The new environments borrow this one's NumPy and build tools.
"""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest

import mjfast

pytestmark = pytest.mark.no_sanitizer

ROOT = Path(__file__).resolve().parents[1]
USERS = ROOT / "tests" / "downstream" / "users"
RELEASE = ROOT / "tests" / "released" / "06767e2"
BINARY = sysconfig.get_config_var("EXT_SUFFIX")
STRAYS = (f"mjfast/_core{BINARY}", "mjfast/_old.so", "mjfast/_old.pyd", "mjfast/__pycache__/a.pyc")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")
ENVIRONMENT = {
    **{
        name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHON"))
    },
    # What is shipped is the question here, and optimising would double the time.
    "SKBUILD_CMAKE_BUILD_TYPE": "Release" if os.name == "nt" else "Debug",
}


def run(*command, cwd, succeeds=True):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done.stdout if succeeds else done.stderr


class Venv:
    def __init__(self, folder):
        self.folder = folder
        run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder.parent)
        self.scripts = folder / ("Scripts" if os.name == "nt" else "bin")
        where = self.python("-c", "import sysconfig; print(sysconfig.get_path('purelib'))")
        self.packages = Path(where.strip())
        (self.packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def python(self, *arguments, cwd=None, succeeds=True):
        return run(self.scripts / "python", *arguments, cwd=cwd or self.folder, succeeds=succeeds)

    def install(self, *requirement, cwd=None):
        self.python("-m", "pip", "install", "--ignore-installed", *OFFLINE, *requirement, cwd=cwd)
        return self

    def assert_works(self):
        output = run(self.scripts / "mjfast", "count", "--rules", "taiwan", cwd=self.folder)
        assert "1,554,490,175,889,888" in output
        paths = self.python("-c", "import mjfast as m; print(m.__file__, m._readings.__file__)")
        assert paths.count(str(self.packages)) == 2


def copy_sources(target):
    """The working tree, committed or not, without what was built in it."""
    built = ("*.so", "*.pyd", "__pycache__", ".*_cache", ".venv*", "build", "dist", "wheelhouse")
    return shutil.copytree(ROOT, target, ignore=shutil.ignore_patterns(".git", *built))


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A clone in which a developer has left binaries."""
    folder = copy_sources(tmp_path_factory.mktemp("sources") / "clone")
    for stray in STRAYS:
        (folder / stray).parent.mkdir(exist_ok=True)
        (folder / stray).write_bytes(b"stray")
    return folder


def build(kind, sources, *options):
    run(sys.executable, "-m", "build", "--no-isolation", f"--{kind}", *options, cwd=sources)
    (built,) = (sources / "dist").glob("*.whl" if kind == "wheel" else "*.tar.gz")
    return built


@pytest.fixture(scope="module")
def wheel(sources):
    return build("wheel", sources, "-Cbuild-dir=build")


@pytest.fixture(scope="module")
def sdist(sources):
    return build("sdist", sources)


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return Venv(tmp_path_factory.mktemp("installed")).install(wheel)


def test_the_wheel_holds_the_package_and_no_more(wheel, sources):
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    info = f"mjfast-{mjfast.__version__}.dist-info/"
    written = [*sources.glob("mjfast/**/*.py"), *sources.glob("mjfast/expert/weights/*")]
    expected = {path.relative_to(sources).as_posix() for path in written}
    modules = [path.stem for path in sources.glob("src/*.pyx")]
    others = [name + suffix for name in modules for suffix in (".pyi", BINARY)]
    expected |= {f"mjfast/{name}" for name in (*others, "py.typed", "capi.pxd", "include/mjfast.h")}
    assert {name for name in files if not name.startswith(info)} == expected
    assert b"stray" not in files.values()
    assert files[info + "licenses/LICENSE"] == (ROOT / "LICENSE").read_bytes()
    requirements = message_from_bytes(files[info + "METADATA"]).get_all("Requires-Dist")
    assert {r.split(">")[0] for r in requirements if "extra" not in r} == {
        *("chardet", "msgspec", "narwhals", "numpy", "python-calamine"),
        *("tomli", "tomli-w", "tqdm", "xlsxwriter"),
    }


def test_it_runs_from_a_wheel(installed):
    installed.assert_works()


def test_it_runs_from_the_sdist(sdist, tmp_path):
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if name.endswith((".so", ".pyd", ".pyc"))]
    Venv(tmp_path).install(sdist).assert_works()


def test_it_runs_from_a_git_url(tmp_path):
    clone = copy_sources(tmp_path / "clone")
    git = "git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Sources"]):
        run(*git, *command, cwd=clone)
    Venv(tmp_path / "venv").install(f"git+{clone.as_uri()}").assert_works()


def test_python_in_a_clone_finds_the_installed_binaries(installed, tmp_path):
    """`pip install .` builds that same wheel, and leaves the clone's own mjfast/ in the way."""
    clone = copy_sources(tmp_path / "clone")
    script = "import mjfast as m; print(m.TAIWAN.is_win('11z'), m.__file__, m._core.__file__)"
    output = installed.python("-c", script, cwd=clone)
    assert output.startswith(f"True {clone / 'mjfast'}")
    assert str(installed.packages) in output

    not_installed = installed.python("-S", "-c", script, cwd=clone, succeeds=False)
    assert "not built: run `pip install .`" in not_installed

    with (clone / "src" / "_core.pyx").open("a") as source:
        source.write("# changed\n")
    outdated = installed.python("-c", script, cwd=clone, succeeds=False)
    assert "run `pip install .` again" in outdated


def test_compiled_users_build_against_the_wheel(installed, tmp_path):
    users = shutil.copytree(USERS, tmp_path / "users")
    installed.python("setup.py", "build_ext", "--inplace", cwd=users)
    assert str(installed.packages) in installed.python("use_all.py", cwd=users)


def build_c_user(installed, folder, header):
    shutil.copy(USERS / "c_user.c", folder)
    (folder / "mjfast.h").write_text(header)
    setup = (
        "from setuptools import *; setup(ext_modules=[Extension('c_user', ['c_user.c'], ['.'])])"
    )
    installed.python("-c", setup, "build_ext", "--inplace", cwd=folder)


def test_a_user_built_on_a_released_header_keeps_working(installed, tmp_path):
    build_c_user(installed, tmp_path, (RELEASE / "mjfast.h").read_text())
    script = "import c_user, mjfast; print(c_user.shanten(mjfast.TAIWAN, b'\\2' + bytes(33)))"
    assert installed.python("-c", script, cwd=tmp_path).strip() == "-1"


def test_a_user_built_for_a_later_interface_is_told_to_upgrade(installed, tmp_path):
    header = (installed.packages / "mjfast" / "include" / "mjfast.h").read_text()
    later = header.replace("#define MJFAST_API_VERSION ", "#define MJFAST_API_VERSION 1 + ")
    build_c_user(installed, tmp_path, later)
    assert "upgrade mjfast" in installed.python("-c", "import c_user", cwd=tmp_path, succeeds=False)


@pytest.mark.slow
def test_what_numba_cached_under_a_release_keeps_working(installed, tmp_path):
    """A cache suits one processor and one Numba, so the release is built here to make one."""
    pytest.importorskip("numba")
    release = tmp_path / "release.tar.gz"
    export = ["git", "archive", "--prefix=mjfast/", "-o", release, RELEASE.name]
    if subprocess.run(export, cwd=ROOT, capture_output=True).returncode:
        pytest.skip("needs the project's history")
    shutil.copy(USERS / "numba_user.py", tmp_path)
    script = (
        "import mjfast, numpy, numba_user as user; user.bind(mjfast.RIICHI)\n"
        "answer = user.shanten_of(2 * numpy.eye(34, dtype='u1')[0])\n"
        "print(answer, len(user.shanten_of.stats.cache_hits))"
    )
    earlier = Venv(tmp_path / "earlier").install(release)
    assert earlier.python("-c", script, cwd=tmp_path).split() == ["-1", "0"]
    assert installed.python("-c", script, cwd=tmp_path).split() == ["-1", "1"]


def test_the_build_knows_what_each_module_includes(wheel, sources):
    known = "".join(path.read_text() for path in sources.glob("build/*.c.dep")).replace("\\", "/")
    shared = [path.relative_to(sources).as_posix() for path in sources.glob("src/*/*.pxd")]
    assert shared
    assert [name for name in (*shared, "mjfast/capi.pxd") if name not in known] == []


@pytest.mark.parametrize("promise", ["noexcept", ""])
def test_a_strict_build_fails_on_a_performance_hint(tmp_path, promise):
    source = f"cdef void step() {promise} nogil:\n    pass\n\nwith nogil:\n    step()\n"
    (tmp_path / "kernel.pyx").write_text(source)
    command = sys.executable, ROOT / "cmake" / "strict_cython.py", "-3", "kernel.pyx"
    output = run(*command, cwd=tmp_path, succeeds=bool(promise))
    assert ("performance hint" in output) != bool(promise)
