#!/usr/bin/env bash
# Cross-compiles the package for 64-bit Windows with MinGW, and runs the tests on it under Wine.
# Needs gcc-mingw-w64-x86-64, wine and micromamba.
# Usage: tests/wine/run.sh PYTHON [pytest arguments], where PYTHON has Cython, CMake and Ninja.
set -euo pipefail
python=$("$1" -c 'import sys; print(sys.executable)')
shift
cd "$(dirname "$0")/../.."
work=$PWD/build/wine
root=$work/python
version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')

# conda-forge's Python for Windows, and the Windows wheels of what the package and its tests need.
if [ ! -f "$root/ready" ]; then
    rm -rf "$root"
    micromamba create --quiet --yes --prefix "$root" --platform win-64 \
        --override-channels --channel conda-forge "python=$version"
    mapfile -t needs < <(sed -n '/^dependencies/,/^]/s/^ *"\([^"]*\)".*/\1/p' pyproject.toml)
    # pip judges a dependency's markers by this machine, so those for Windows are named here.
    "$python" -m pip install --quiet --target "$root/Lib/site-packages" --only-binary :all: \
        --platform win_amd64 "${needs[@]}" \
        pytest hypothesis openpyxl pandas polars pyarrow matplotlib numba pettingzoo \
        colorama tzdata
    # odfpy has no wheel, but is plain Python.
    "$python" -m pip install --quiet --target "$root/Lib/site-packages" odfpy
    x86_64-w64-mingw32-gcc -shared tests/wine/random.c -o "$root/bcryptprimitives.dll"
    touch "$root/ready"
fi

PATH=$(dirname "$python"):$PATH
cmake -S . -B "$work/build" -GNinja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DPython_EXECUTABLE="$python" -DPython_INCLUDE_DIR="$root/include" \
    -DPython_LIBRARY="$root/libs/python${version/./}.lib"
cmake --build "$work/build"

rm -rf "$work/site"
mkdir "$work/site"
tar -c --exclude '*.so' --exclude __pycache__ mjfast src tests bench docs examples ./*.md \
    pyproject.toml | tar -x -C "$work/site"
for module in "$work"/build/*.pyd; do
    name=$(basename "$module")
    cp "$module" "$work/site/mjfast/${name%%.*}.pyd"
done

cd "$work/site"
export WINEPREFIX=$work/prefix WINEDEBUG=-all
export WINEPATH=Z:$root/Library/bin PYTHONPATH=Z:$work/site
# NumPy needs more of the C runtime than Wine's own has, and a crash must not wait for a debugger.
export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d"
wine winecfg -v win10
# The two files left out need a compiler. Dask is left out too, as its cluster hangs under Wine.
wine "$root/python.exe" -m pytest -q -p no:cacheprovider --ignore tests/test_packaging.py \
    --ignore tests/downstream/test_capsule.py "$@" </dev/null 2>&1 | cat
