#!/usr/bin/env bash
# Cross-compiles the package for AArch64, and runs the kernels' tests on it under qemu-user.
# Needs Debian or its like, gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
# Usage: tests/arm/run.sh PYTHON [pytest arguments], where PYTHON has Cython, CMake and Ninja.
set -euo pipefail
python=$("$1" -c 'import sys; print(sys.executable)')
shift
cd "$(dirname "$0")/../.."
work=$PWD/build/arm
root=$work/root
arm_python=(qemu-aarch64 -L "$root" "$root/usr/bin/python3")

# Debian's own Python for AArch64, unpacked here: nothing is installed on the machine.
if [ ! -f "$root/ready" ]; then
    mkdir -p "$work"/apt/{lists,archives}/partial "$root"
    touch "$work/apt/status"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
        -o "Dir::State::Lists=$work/apt/lists" -o "Dir::State::status=$work/apt/status"
        -o "Dir::Cache=$work/apt")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends python3 libpython3-dev libstdc++6
    for package in "$work"/apt/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    [ -e "$root/lib" ] || ln -s usr/lib "$root/lib"
    mapfile -t needs < <(sed -n '/^dependencies/,/^]/s/^ *"\([^"]*\)".*/\1/p' pyproject.toml)
    "$python" -m pip install --quiet --target "$work/packages" --upgrade --only-binary :all: \
        --python-version "$(readlink "$root/usr/bin/python3" | tr -d a-z)" \
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
        "${needs[@]}" pytest hypothesis
    touch "$root/ready"
fi

# CMake runs Cython with the host's Python. These headers come before those that it finds there.
headers="-I$root/usr/include/$(readlink "$root/usr/bin/python3") -idirafter $root/usr/include"
PATH=$(dirname "$python"):$PATH
cmake -S . -B "$work/build" -GNinja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_C_FLAGS="$headers" -DPython_EXECUTABLE="$python"
cmake --build "$work/build"

rm -rf "$work/site"
mkdir "$work/site"
tar -c --exclude '*.so' --exclude __pycache__ mjfast tests pyproject.toml | tar -x -C "$work/site"
for module in "$work"/build/*.so; do
    name=$(basename "$module")
    cp "$module" "$work/site/mjfast/${name%%.*}.so"
done

cd "$work/site"
export PYTHONPATH=$work/packages MJFAST_SIMD=
"${arm_python[@]}" -c 'import mjfast; assert mjfast.simd() == "neon", mjfast.simd()'
"${arm_python[@]}" -m pytest -q -p no:cacheprovider tests/kernels/test_paths.py "$@"
