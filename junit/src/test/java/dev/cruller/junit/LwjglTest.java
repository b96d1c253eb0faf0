package dev.cruller.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clCreateContext;
import static org.lwjgl.opencl.CL10.clCreateContextFromType;
import static org.lwjgl.opencl.CL10.clEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueWriteBuffer;
import static org.lwjgl.opencl.CL10.clGetDeviceIDs;
import static org.lwjgl.opencl.CL10.clGetPlatformIDs;
import static org.lwjgl.opencl.CL10.clReleaseContext;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.KHRCommandBuffer.clCommandFillBufferKHR;
import static org.lwjgl.opencl.KHRCommandBuffer.clCreateCommandBufferKHR;
import static org.lwjgl.opencl.KHRCommandBuffer.clEnqueueCommandBufferKHR;
import static org.lwjgl.opencl.KHRCommandBuffer.clFinalizeCommandBufferKHR;
import static org.lwjgl.opencl.KHRCommandBuffer.clReleaseCommandBufferKHR;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL;

/** Code under test that knows nothing of Cruller. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class LwjglTest {
    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class Sample {
        static long platform;
        static long context;
        static long queue;

        @BeforeAll
        static void open() {
            PointerBuffer handle = PointerBuffer.allocateDirect(1);
            clGetPlatformIDs(handle, (IntBuffer) null);
            platform = handle.get(0);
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

        static long newCommands() {
            CL.createPlatformCapabilities(platform);
            return clCreateCommandBufferKHR(PointerBuffer.allocateDirect(1).put(0, queue), null, (IntBuffer) null);
        }

        /** A command buffer retains the memory of a fill. */
        @Test
        void recordsCommands() {
            long buffer = newBuffer(4);
            long commands = newCommands();
            ByteBuffer pattern = BufferUtils.createByteBuffer(4).putInt(0, 42);
            clCommandFillBufferKHR(commands, 0, null, buffer, pattern, 0, 4, (IntBuffer) null, null, null);
            clFinalizeCommandBufferKHR(commands);
            clEnqueueCommandBufferKHR(null, commands, null, null);
            int[] read = new int[1];
            clEnqueueReadBuffer(queue, buffer, true, 0, read, null, null);
            assertEquals(42, read[0]);
            clReleaseMemObject(buffer);
            assertEquals(CL_SUCCESS, clEnqueueCommandBufferKHR(null, commands, null, null));
            clReleaseCommandBufferKHR(commands);
        }

        @Test
        void leaksCommands() {
            newCommands();
        }

        @Test
        @CrullerTest(settings = "strict=api")
        void isRefused() {
            newBuffer(0);
        }
    }

    @Test
    @CrullerTest(settings = "trace=target/lwjgl.trace")
    void theAnnotationMayAskForATrace() throws IOException {
        Files.deleteIfExists(Path.of("target/lwjgl.trace"));
        clReleaseContext(clCreateContextFromType(null, CL_DEVICE_TYPE_ALL, null, 0, (IntBuffer) null));
        assertEquals(2, Files.readAllLines(Path.of("target/lwjgl.trace")).size());
    }

    @Test
    void whatItMakesIsCheckedAndBelongsToItsTestOrClass() {
        Outcomes outcomes = Outcomes.of(Sample.class);
        outcomes.assertFailed(6, "leaks", "leaksCommands", "releasesTwice", "isRefused", "Sample");
        outcomes.failure("leaks", "LwjglTest.java:", "a buffer of 24 bytes is made here and never released");
        outcomes.failure("leaksCommands", "a command buffer is made here and never released");
        outcomes.failure("releasesTwice", "clReleaseMemObject uses a buffer of 8 bytes, which the host has released");
        outcomes.failure("isRefused", "error: clCreateBuffer is refused with CL_INVALID_BUFFER_SIZE");
        outcomes.failure("Sample", "queue = clCreateCommandQueue(", "[leaks]");
    }
}
