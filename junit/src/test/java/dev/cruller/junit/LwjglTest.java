package dev.cruller.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clCreateContext;
import static org.lwjgl.opencl.CL10.clEnqueueWriteBuffer;
import static org.lwjgl.opencl.CL10.clGetDeviceIDs;
import static org.lwjgl.opencl.CL10.clGetPlatformIDs;
import static org.lwjgl.opencl.CL10.clReleaseContext;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;

import java.nio.IntBuffer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.PointerBuffer;

/** Code under test that knows nothing of Cruller. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class LwjglTest {
    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class Sample {
        static long context;
        static long queue;

        @BeforeAll
        static void open() {
            PointerBuffer handle = PointerBuffer.allocateDirect(1);
            clGetPlatformIDs(handle, (IntBuffer) null);
            clGetDeviceIDs(handle.get(0), CL_DEVICE_TYPE_ALL, handle, (IntBuffer) null);
            context = clCreateContext(null, handle.get(0), null, 0, null);
            queue = clCreateCommandQueue(context, handle.get(0), 0, (IntBuffer) null);
        }

        @AfterAll
        static void forgetTheQueue() {
            clReleaseContext(context);
        }

        static long newBuffer(long size) {
            return clCreateBuffer(context, CL_MEM_READ_WRITE, size, null);
        }

        @Test
        void isCorrect() {
            long buffer = newBuffer(8);
            assertEquals(CL_SUCCESS, clEnqueueWriteBuffer(queue, buffer, true, 0, new int[2], null, null));
            clReleaseMemObject(buffer);
        }

        @Test
        void leaks() {
            newBuffer(24);
        }

        @Test
        void releasesTwice() {
            long buffer = newBuffer(8);
            clReleaseMemObject(buffer);
            clReleaseMemObject(buffer);
        }

        @Test
        @CrullerTest(settings = "strict=api")
        void isRefused() {
            newBuffer(0);
        }
    }

    @Test
    void whatItMakesIsCheckedAndBelongsToItsTestOrClass() {
        Outcomes outcomes = Outcomes.of(Sample.class);
        outcomes.assertFailed(4, "leaks", "releasesTwice", "isRefused", "Sample");
        outcomes.failure("leaks", "LwjglTest.java:", "a buffer of 24 bytes is made here and never released");
        outcomes.failure("releasesTwice", "clReleaseMemObject uses a buffer of 8 bytes, which the host has released");
        outcomes.failure("isRefused", "error: clCreateBuffer is refused with CL_INVALID_BUFFER_SIZE");
        outcomes.failure("Sample", "queue = clCreateCommandQueue(", "[leaks]");
    }
}
