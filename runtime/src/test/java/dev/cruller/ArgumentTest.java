package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentTest extends ApiFixture {
    private static final Range ONE = Range.of(1);
    private static final String BAD_VALUE = "CL_INVALID_ARG_VALUE";

    @ParameterizedTest
    @CsvSource({
        "char,-128,127",
        "uchar,0,255",
        "short,-32768,32767",
        "ushort,0,65535",
        "int,-2147483648,2147483647",
        "uint,0,4294967295"
    })
    void integersMustFitTheirType(String type, long least, long most) {
        Kernel echo = echo(type, "long");
        long[] out = new long[1];
        for (long value : new long[] {least, most}) {
            echo.run(ONE, value, out);
            assertEquals(value, out[0]);
        }
        String range = "outside the range of " + type + ", " + least + " to " + most;
        assertRefused(BAD_VALUE, range, () -> echo.run(ONE, least - 1, out));
        assertRefused(BAD_VALUE, range, () -> echo.run(ONE, most + 1, out));
    }

    @Test
    void anIntegerOfTheSameWidthCarriesItsBits() {
        long[] out = new long[1];
        echo("uint", "long").run(ONE, 0x9E3779B9, out);
        assertEquals(0x9E3779B9L, out[0]);
        echo("ushort", "long").run(ONE, (short) 50_000, out);
        assertEquals(50_000, out[0]);
        echo("uchar", "long").run(ONE, (byte) 200, out);
        assertEquals(200, out[0]);
        assertRefused(BAD_VALUE, "range of uchar", () -> echo("uchar", "long").run(ONE, -56, out));
        assertRefused(BAD_VALUE, "range of uint", () -> echo("uint", "long").run(ONE, (byte) 200, out));
    }

    @Test
    void anUnsignedLongTakesBitsOrABigInteger() {
        Kernel echo = echo("ulong", "double");
        double[] out = new double[1];
        echo.run(ONE, Long.MIN_VALUE, out);
        assertEquals(0x1p63, out[0]);
        echo.run(ONE, BigInteger.valueOf(3).shiftLeft(62), out);
        assertEquals(0x3p62, out[0]);
        assertRefused(BAD_VALUE, "0 to 18446744073709551615", () -> echo.run(ONE, -1, out));
        assertRefused(BAD_VALUE, "outside the range", () -> echo.run(ONE, BigInteger.ONE.shiftLeft(64), out));
    }

    @Test
    void floatsTakeWhatTheyHoldExactly() {
        Kernel echo = echo("float", "double");
        double[] out = new double[1];
        for (Number value : new Number[] {3, 0.1f, 2.5, Double.NaN, 1L << 40}) {
            echo.run(ONE, value, out);
            assertEquals(value.doubleValue(), out[0]);
        }
        assertRefused(BAD_VALUE, "cast it to float", () -> echo.run(ONE, 0.1, out));
        assertRefused(BAD_VALUE, "16777217", () -> echo.run(ONE, 16_777_217, out));
    }

    @Test
    void halvesAreRounded() {
        Kernel echo = echo("half", "float");
        float[] out = new float[1];
        echo.run(ONE, 2049.5f, out);
        assertEquals(2050f, out[0]);
        assertRefused(BAD_VALUE, "range of half", () -> echo.run(ONE, 1e5f, out));
    }

    @Test
    void vectorsTakeArraysAndRecords() {
        record Point(float x, float y, float z) {}
        Kernel add = kernel("kernel void k(float3 a, float3 b, global float *out) { vstore3(a + b, 0, out); }");
        float[] out = new float[3];
        add.run(ONE, new float[] {1, 2, 3}, new Point(10, 20, 30), out);
        assertArrayEquals(new float[] {11, 22, 33}, out);
        assertRefused(BAD_VALUE, "must have 3 elements, but has 4", () -> add.run(ONE, new float[4], out, out));
        assertRefused(BAD_VALUE, "cannot stand for float", () -> add.run(ONE, new int[3], out, out));
    }

    @Test
    void aWrongArgumentIsNamed() {
        Kernel target = kernel("kernel void k(global float *data, int count, local int *scratch) {}");
        float[] data = new float[1];
        Local scratch = Local.of(1);
        assertRefused("CL_INVALID_KERNEL_ARGS", "takes 3 arguments, but was given 1", () -> target.run(ONE, data));
        assertRefused(
                BAD_VALUE,
                "kernel k, argument 'global float* data': it was given elements of type double",
                () -> target.run(ONE, new double[1], 1, scratch));
        assertRefused(BAD_VALUE, "type int", () -> target.run(ONE, context.buffer(new int[1]), 1, scratch));
        assertRefused(BAD_VALUE, "not a String", () -> target.run(ONE, "data", 1, scratch));
        assertRefused(
                BAD_VALUE,
                "'int count': it takes an integer, not the Float 1.5",
                () -> target.run(ONE, data, 1.5f, scratch));
        assertRefused(BAD_VALUE, "not null", () -> target.run(ONE, data, null, scratch));
        assertRefused(BAD_VALUE, "it takes a Local, not an int[]", () -> target.run(ONE, data, 1, new int[1]));
        assertRefused("CL_INVALID_ARG_SIZE", "-1 elements", () -> target.run(ONE, data, 1, Local.of(-1)));
    }

    @Test
    void localMemoryCountsElements() {
        Kernel last = kernel("kernel void k(local long2 *l, int at, global long *out) { l[at] = 5; *out = l[at].y; }");
        long[] out = new long[1];
        last.run(ONE, Local.of(3), 2, out);
        assertEquals(5, out[0]);
        assertThrows(KernelFaultException.class, () -> last.run(ONE, Local.of(3), 3, out));
    }

    @Test
    void pointersTakeNioBuffersAndSegments() {
        Kernel twice = kernel("kernel void k(global int *a) { a[get_global_id(0)] *= 2; }");
        IntBuffer remaining = IntBuffer.wrap(new int[] {1, 2, 3}).position(1);
        twice.run(Range.of(2), remaining);
        assertArrayEquals(new int[] {1, 4, 6}, remaining.array());

        ByteBuffer direct =
                ByteBuffer.allocateDirect(4).order(ByteOrder.nativeOrder()).putInt(0, 21);
        twice.run(ONE, direct);
        assertEquals(42, direct.getInt(0));

        try (Arena arena = Arena.ofConfined()) {
            MemorySegment segment = arena.allocateFrom(ValueLayout.JAVA_INT, 7, 8);
            twice.run(Range.of(2), segment);
            assertArrayEquals(new int[] {14, 16}, segment.toArray(ValueLayout.JAVA_INT));
            assertRefused(BAD_VALUE, "read-only", () -> twice.run(ONE, segment.asReadOnly()));
        }
    }

    @Test
    void refusesNioBuffersInTheOtherByteOrder() {
        Kernel target = kernel("kernel void k(global int *a) {}");
        ByteOrder other =
                ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        ByteBuffer bytes = ByteBuffer.allocate(4).order(other);
        assertRefused(BAD_VALUE, "nativeOrder", () -> target.run(ONE, bytes));
        assertRefused(BAD_VALUE, "nativeOrder", () -> target.run(ONE, bytes.asIntBuffer()));
    }

    @Test
    void anArrayPassedTwiceIsOneBuffer() {
        int[] both = {1, 0};
        kernel("kernel void k(global const int *a, global int *b) { b[0] = 5; b[1] = a[0]; }")
                .run(ONE, both, both);
        assertArrayEquals(new int[] {5, 5}, both);
    }

    @Test
    void aPointerMayBeNull() {
        int[] out = new int[1];
        kernel("kernel void k(global int *maybe, global int *out) { *out = maybe ? 1 : 2; }")
                .run(ONE, null, out);
        assertEquals(2, out[0]);
    }

    private Kernel echo(String type, String result) {
        return kernel("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + "kernel void k(" + type + " value, global "
                + result + " *out) { *out = value; }");
    }
}
