package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.FloatBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BufferTest extends ApiFixture {
    private static final String INCREMENT = "kernel void k(global int *a) { a[get_global_id(0)]++; }";

    @Test
    void keepsItsContentBetweenLaunches() {
        Buffer<int[]> buffer = context.buffer(new int[] {1, 2, 3});
        Kernel increment = kernel(INCREMENT);
        increment.run(Range.of(3), buffer);
        increment.run(Range.of(2), buffer);
        assertArrayEquals(new int[] {3, 4, 4}, buffer.read());
    }

    @Test
    void holdsEveryPrimitiveType() {
        assertArrayEquals(new byte[] {-1, 2}, context.buffer(new byte[] {-1, 2}).read());
        assertArrayEquals(
                new short[] {-1, 2}, context.buffer(new short[] {-1, 2}).read());
        assertArrayEquals(new long[] {-1, 2}, context.buffer(new long[] {-1, 2}).read());
        assertArrayEquals(
                new double[] {-1, 2}, context.buffer(new double[] {-1, 2}).read());
        assertArrayEquals(
                new float[] {-1, 2},
                context.buffer(ElementType.FLOAT, FloatBuffer.wrap(new float[] {-1, 2}))
                        .read());
        assertArrayEquals(
                new int[] {0x3f800000},
                context.buffer(new float[] {1}).as(ElementType.INT).read());
    }

    @Test
    void slicesLimitTransfersAndKernels() {
        Buffer<int[]> buffer = context.allocate(ElementType.INT, 2048);
        buffer.fill(0xffff_ffffL);
        buffer.slice(1023, 4).slice(1, 2).write(new int[] {10, 20});
        kernel(INCREMENT).run(Range.of(1), buffer.slice(1024, 1));
        assertArrayEquals(new int[] {-1, 11, 20, -1}, buffer.slice(1023, 4).read());
        assertRefused("CL_INVALID_VALUE", "no slice", () -> buffer.slice(2047, 2));
        assertRefused("CL_INVALID_VALUE", "8192 bytes", () -> buffer.write(new int[1]));
        assertRefused(
                "CL_MISALIGNED_SUB_BUFFER_OFFSET",
                "argument",
                () -> kernel(INCREMENT).run(Range.of(1), buffer.slice(1, 1)));
    }

    @Test
    void windowsMoveRectangles() {
        Queue queue = context.queue();
        Buffer<int[]> matrix = context.buffer(IntStream.range(0, 12).toArray());
        Window<int[]> corner = Window.of(matrix, 4, Region.of(2, 1, 2, 2));
        int[] block = new int[4];
        queue.read(corner, block).await();
        assertArrayEquals(new int[] {6, 7, 10, 11}, block);

        Buffer<int[]> other = context.buffer(new int[6]);
        queue.write(corner, new int[] {-1, -2, -3, -4});
        queue.copy(corner, Window.of(other, 3, Region.of(1, 0, 2, 2)));
        assertArrayEquals(new int[] {0, -1, -2, 0, -3, -4}, other.read());
        assertRefused("CL_INVALID_VALUE", "outside", () -> Window.of(matrix, 4, Region.of(3, 0, 2, 1)));
    }

    @Test
    void aMappingIsTheMemoryItself() {
        Buffer<int[]> buffer = context.buffer(new int[] {1, 2, 3});
        try (Mapping mapping = buffer.slice(1, 2).map(Mapping.Mode.READ_WRITE)) {
            assertArrayEquals(new int[] {2, 3}, mapping.segment().toArray(ValueLayout.JAVA_INT));
            mapping.segment().setAtIndex(ValueLayout.JAVA_INT, 1, 30);
        }
        assertArrayEquals(new int[] {1, 2, 30}, buffer.read());
        assertTrue(buffer.map(Mapping.Mode.READ).segment().isReadOnly());
    }

    @Test
    void wrapsNativeMemoryWithNoCopy() throws InterruptedException {
        MemorySegment memory = Arena.ofAuto().allocateFrom(ValueLayout.JAVA_INT, 5, 6);
        CountDownLatch freed = new CountDownLatch(1);
        try (Buffer<int[]> buffer = context.wrap(ElementType.INT, memory)) {
            buffer.whenFreed(freed::countDown);
            kernel(INCREMENT).run(Range.of(2), buffer);
            assertArrayEquals(new int[] {6, 7}, memory.toArray(ValueLayout.JAVA_INT));
        }
        freed.await();
        try (Arena confined = Arena.ofConfined()) {
            assertRefused("CL_INVALID_HOST_PTR", "confined", () -> context.wrap(ElementType.RAW, confined.allocate(8)));
        }
    }

    @Test
    void accessLimitsAreEnforced() {
        Buffer<int[]> hidden = context.buffer(new int[1], Access.HOST_NO_ACCESS);
        assertEquals(
                "CL_INVALID_OPERATION",
                assertThrows(OpenClException.class, hidden::read).codeName());
    }

    @Test
    void closingAContextClosesWhatItMade() {
        Buffer<int[]> buffer = context.buffer(new int[1]);
        context.close();
        assertThrows(IllegalStateException.class, buffer::read);
        assertThrows(IllegalStateException.class, () -> context.buffer(new int[1]));
        buffer.close();
    }

    @Test
    void sharedMemoryHoldsPointers() {
        SharedMemory values = context.allocateShared(2 * Long.BYTES);
        SharedMemory table = context.allocateShared(2 * Long.BYTES);
        values.segment().setAtIndex(ValueLayout.JAVA_LONG, 1, 41);
        table.segment().setAtIndex(ValueLayout.JAVA_LONG, 1, values.segment().address() + Long.BYTES);
        kernel("kernel void k(global ulong *link, global long *first) { *first = ++*(global long *) *link; }")
                .run(Range.of(1), table.segment().asSlice(Long.BYTES), values);
        assertArrayEquals(new long[] {42, 42}, values.segment().toArray(ValueLayout.JAVA_LONG));
    }

    @Test
    void aPipeJoinsTwoKernels() {
        Program program = context.build("""
                kernel void produce(write_only pipe int2 out) { int2 packet = (int2)(get_global_id(0), 10); write_pipe(out, &packet); }
                kernel void consume(read_only pipe int2 in, global int *sum) {
                    int2 packet;
                    while (read_pipe(in, &packet) == 0) { *sum += packet.x * packet.y; }
                }""", "-cl-std=CL3.0");
        Pipe pipe = context.pipe(ElementType.INT, 2, 8);
        int[] sum = new int[1];
        program.kernel("produce").run(Range.of(4), pipe);
        program.kernel("consume").run(Range.of(1), pipe, sum);
        assertEquals(60, sum[0]);
        assertRefused(
                "CL_INVALID_ARG_VALUE",
                "8 bytes",
                () -> program.kernel("produce").run(Range.of(1), context.pipe(ElementType.INT, 1, 8)));
    }
}
