"""PyOpenCL's own kernels, checked against NumPy. Run by pytest, which turns Python's fault handler on."""

import faulthandler

import numpy as np
import pyopencl as cl
import pyopencl.array as cla
import pytest
from pyopencl.scan import InclusiveScanKernel


@pytest.fixture(scope="module")
def queue():
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()))


def test_arrays(queue):
    a = np.arange(10_000, dtype=np.float32)
    assert np.array_equal((2 * cla.to_device(queue, a) + 1).get(), 2 * a + 1)


def test_reduction(queue):
    a = np.arange(100_000, dtype=np.int64)
    assert cla.sum(cla.to_device(queue, a)).get() == a.sum()


def test_scan_after_the_fault_handler_is_installed_again(queue):
    faulthandler.disable()
    faulthandler.enable(file=2)
    a = np.arange(20_000, dtype=np.int32) % 7
    scan = InclusiveScanKernel(queue.context, np.int32, "a+b", neutral="0")
    assert np.array_equal(scan(cla.to_device(queue, a)).get(), np.cumsum(a))


def test_binary_cache(queue, tmp_path, caplog):
    caplog.set_level("DEBUG", logger="pyopencl.cache")
    source = "kernel void k(global int *v) { v[get_global_id(0)] = 3; }"
    for _ in range(2):
        values = cla.empty(queue, 8, np.int32)
        cl.Program(queue.context, source).build(cache_dir=str(tmp_path)).k(queue, (8,), None, values.data)
        assert list(values.get()) == [3] * 8
    assert "binary cache hit" in caplog.text
