"""Leaks a buffer through each binding."""

import ctypes

import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices())
library = ctypes.CDLL("libOpenCL.so.1")
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, 8)
library.clRetainMemObject(ctypes.c_void_p(buffer.int_ptr))
arguments = ctypes.c_void_p(context.int_ptr), ctypes.c_uint64(1), ctypes.c_size_t(16), None, None
library.clCreateBuffer(*arguments)
