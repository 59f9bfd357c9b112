"""Races examples/GpuTimings.java against CuPy and PyTorch, on the same rows and the same GPU.

    python3 bench/src/main/python/gpu_race.py 600000000 ./colonnade

Each peer gets the fastest of several ways to write a query, and flags as one-byte codes. Every answer is compared.
"""

import json
import statistics
import subprocess
import sys
import time
from types import SimpleNamespace

import cupy
import numpy
import torch

BYTES_PER_ROW = {"Q6": 28, "Q1": 38}
KINDS = [0, 2, 3, 4]  # Twice the flag (A, N, R) plus the status (F, O).


def make_up(rows):
    """The rows of GpuTimings.makeUp."""
    row = cupy.arange(rows, dtype=cupy.uint64)

    def draw(column, bound):
        mixed = (8 * row + column) * numpy.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ (mixed >> 32)) * numpy.uint64(0xD6E8FEB86659FD93)
        return (((mixed >> 32) * bound) >> 32).astype(cupy.int32)

    day = draw(5, 2526)
    return SimpleNamespace(
        quantity=1.0 + draw(1, 50),
        price=900.0 + draw(2, 100_000),
        discount=draw(3, 11) / 100.0,
        tax=draw(4, 9) / 100.0,
        day=day,
        flag=cupy.where(day > 1248, 1, 2 * draw(6, 2)).astype(cupy.uint8),
        status=(day > 1263).astype(cupy.uint8),
    )


def q6_filter(t):
    return (t.day >= 730) & (t.day < 1095) & (t.discount >= 0.05) & (t.discount <= 0.07) & (t.quantity < 24)


def q6_by_selecting(t, xp):
    kept = xp.where(q6_filter(t))[0]
    return [(t.price[kept] * t.discount[kept]).sum()]


def q6_by_masking(t, xp):
    return [xp.where(q6_filter(t), t.price * t.discount, 0.0).sum()]


def q1_terms(t):
    discounted = t.price * (1 - t.discount)
    return [t.quantity, t.price, discounted, discounted * (1 + t.tax), t.discount]


def q1_kinds(t, xp):
    return xp.where(t.day <= 2436, 2 * t.flag + t.status, 6)


def q1_by_counting(t, xp):
    kinds = q1_kinds(t, xp)
    sums = [xp.bincount(kinds, weights=term, minlength=7) for term in [*q1_terms(t), None]]
    return [column[kind] for kind in KINDS for column in sums]


def q1_by_masking(t, xp):
    kinds, terms = q1_kinds(t, xp), q1_terms(t)
    sums = []
    for kind in KINDS:
        kept = kinds == kind
        sums += [xp.where(kept, term, 0.0).sum() for term in terms] + [kept.sum()]
    return sums


def median_millis(run, runs=7):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        run()
        times.append(1e3 * (time.perf_counter() - start))
    return statistics.median(times)


def copy_bandwidth():
    """GB/s of a copy on the device, with reads and writes counted."""
    source = torch.rand(1 << 29, dtype=torch.float64, device="cuda")
    target = source.clone()
    return 2 * source.nbytes / median_millis(lambda: (target.copy_(source), torch.cuda.synchronize())) / 1e6


def time_peer(forms, table, xp, expected):
    def answer(form):
        return [float(value) for value in form(table, xp)]

    for form in forms:
        numpy.testing.assert_allclose(answer(form), expected, rtol=1e-9)
    fastest = min(forms, key=lambda form: median_millis(lambda: answer(form), runs=1))
    millis = median_millis(lambda: answer(fastest))
    cupy.get_default_memory_pool().free_all_blocks()
    torch.cuda.empty_cache()
    return millis


def main(rows, *launcher):
    command = [*launcher, "run", "examples/GpuTimings.java", rows, "CUDA"]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    bandwidth = copy_bandwidth()
    print(f"{torch.cuda.get_device_name()} copies {bandwidth:.0f} GB/s")
    arrays = make_up(int(rows))
    tensors = SimpleNamespace(**{name: torch.from_dlpack(array) for name, array in vars(arrays).items()})
    queries = {"Q6": [q6_by_masking, q6_by_selecting], "Q1": [q1_by_masking, q1_by_counting]}
    for job, first, new_data, warm, answer in (line.split("\t") for line in lines[1:]):
        speed = BYTES_PER_ROW[job] * int(rows) / float(warm) / 1e6
        print(f"{job}: first run {first} ms, new data {new_data} ms, warm {warm} ms")
        print(f"    {speed:.0f} GB/s, {speed / bandwidth:.0%} of the copy")
        forms = queries[job]
        for peer, *setup in [
            ("CuPy", forms, arrays, cupy),
            ("PyTorch", forms, tensors, torch),
            ("torch.compile", [torch.compile(forms[0])], tensors, torch),
        ]:
            millis = time_peer(*setup, json.loads(answer))
            print(f"    {millis / float(warm):.1f}x {peer} ({millis:.2f} ms)", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
