"""The vector code compiles with Clang for Windows, whose headers hide most intrinsics."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCES = Path(__file__).parents[2] / "src"
CLANG = shutil.which(os.environ.get("CLANG", "clang"))
# All that these sources need of the Windows SDK.
HEADERS = {
    "string.h": "void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);",
    "stdlib.h": "void *calloc(size_t, size_t), *malloc(size_t), free(void *);",
    "malloc.h": "void *_aligned_malloc(size_t, size_t), _aligned_free(void *);",
    "setjmp.h": "typedef int jmp_buf[64];",
}
KERNEL = """
#include "common/locks.h"
#include "simd/simd.h"
#define STEPS(name, avx2) \\
  uint64_t name(Rules *r, uint8_t *c, PackedHand *h, Lock *l) { \\
    store_flags(avx2, c, acquire_lock(l), KINDS); \\
    return pack_counts(avx2, r, c, KINDS, h) + kinds_above(avx2, c, 1) + \\
      weigh_bits(avx2, c[0], c[1], c[2]); }
MJ_TUNED STEPS(tuned, 1)
STEPS(either, r->path == AVX2)
"""


@pytest.mark.skipif(not CLANG, reason="needs clang on the path, or in CLANG")
@pytest.mark.parametrize("target", ["x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"])
def test_the_vector_code_compiles(tmp_path, target):
    for name, text in HEADERS.items():
        (tmp_path / name).write_text(f"#pragma once\n#include <stddef.h>\n{text}\n")
    (tmp_path / "kernel.c").write_text(KERNEL)
    files = [tmp_path / "kernel.c", *SOURCES.glob("simd/*.c")]
    options = f"--target={target}", "-O2", "-Werror", f"-I{tmp_path}", f"-I{SOURCES}", "-c"
    subprocess.run([CLANG, *options, *files], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("*.o"))) == len(files)
