package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest extends CommandFixture {
    private static final String SHIFT = "kernel void k(global int *a, int by)\n{\n    a[get_global_id(0) + by] = 1;\n}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int    | 1,-2,0x10            | [1, -2, 16]
            int    | [1, 2]               | [1, 2]
            uint   | zeros                | [0, 0, 0]
            uint   | fill:4294967295:2    | [4294967295, 4294967295]
            ulong  | 18446744073709551615 | [18446744073709551615]
            char   | range                | [0, 1, 2]
            long   | range:2              | [0, 1]
            short  | range:3:-3:-2        | [3, 1, -1]
            double | range:0:0.3:0.1      | [0.0, 0.1, 0.2]
            float  | nan,-inf,1e3,.5f     | [NaN, -Infinity, 1000.0, 0.5]
            half   | 2049                 | [2048.0]
            int3   | range:6              | [(0, 1, 2), (3, 4, 5)]
            float2 | fill:1,2:2           | [(1.0, 2.0), (1.0, 2.0)]
            pair   | (1, 0.5), (2, 1.5)   | [(1, 0.5), (2, 1.5)]
            """)
    void makesBuffersFromText(String type, String value, String printed) {
        assertEquals("a = " + printed, echo(type, value).output());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uchar  | 256                      | 256 is outside the range of uchar
            uint   | -1                       | -1 is outside the range of uint
            long   | 9223372036854775808      | outside the range of long
            float  | 1e39                     | outside the range of float
            int    | 1.5                      | '1.5' is not an integer
            int    | range:0:2:0.5            | 0.5 is not an integer
            int    | range:0:2:0              | cannot be zero
            int    | range:2:0                | is empty
            int    | range:1e999999999        | outside the range
            int    | zeros:999999999999999999 | bytes that a buffer may have
            int    | zeros:-1                 | whole numbers
            float4 | 1,2,3                    | each element has 4 numbers, but there are 3
            float  | data.npy                 | @FILE
            float  | @absent.npy              | cannot read absent.npy: no such file
            """)
    void namesABadValue(String type, String value, String cause) {
        Result result = echo(type, value);
        result.assertFails(1, "argument 'global " + type + "* a'");
        result.assertFails(1, cause);
    }

    @Test
    void takesValuesLocalsAndMacros() {
        String kernel = """
                kernel void other() {}
                kernel void k(int2 v, float4 same, local int *l, global int *out, global int *none) {
                    l[1] = v.y * SCALE + same.w;
                    *out = none ? 0 : l[1] + get_global_offset(0);
                    printf("hello\\n");
                }""";
        Result result = run(
                kernel,
                "-k",
                "k",
                "-DSCALE=100",
                "-g",
                "1",
                "--offset",
                "20",
                "v=1,3",
                "same=4",
                "l=local:2",
                "out=0",
                "none=null");
        assertEquals("hello\nout = [324]", result.output());
    }

    @Test
    void shortensLongResultsUnlessAsked() {
        assertEquals(
                "a = [0, 1, 2, 3, 4, 5, 6, 7, ..., 92, 93, 94, 95, 96, 97, 98, 99] (100 elements; --print a shows all)",
                echo("int", "range:100").output());
        assertEquals(
                "a = " + IntStream.range(0, 100).boxed().toList(),
                echo("int", "range:100", "--print", "a").output());
    }

    @Test
    void saysWhichCodeRan() {
        Result result = run(SHIFT, "-g", "64", "a=zeros", "by=0", "--code", "vector", "--verbose");
        assertEquals(
                "cruller: k: 64 work-items on vector code, 0 on scalar code",
                result.err().strip());
    }

    @Test
    void namesTheCauseOfEachFailure() {
        run(SHIFT, "-g", "4", "a=zeros", "by=1").assertFails(1, "k.cl:3:");
        run(SHIFT, "-g", "4", "a=zeros").assertFails(1, "no value for by in kernel k(global int* a, int by)");
        run(SHIFT, "-g", "4", "a=zeros", "by=0", "b=1").assertFails(1, "no parameter 'b'");
        run(SHIFT, "-g", "4", "a=zeros", "by=0", "by=1").assertFails(1, "given twice");
        run(SHIFT, "-g", "4", "-l", "3", "a=zeros", "by=0").assertFails(1, "CL_INVALID_WORK_GROUP_SIZE");
        run(SHIFT, "-g", "four", "a=zeros", "by=0").assertFails(1, "--global must be whole numbers");
        run(SHIFT, "-g", "4", "a=zeros", "by=0", "--print", "by").assertFails(1, "'by' is not a buffer");
        run(SHIFT, "-g", "4", "--code", "fast").assertFails(1, "auto, scalar or vector");
        run(SHIFT, "a=zeros", "by=0").assertFails(2, "--global");
        run("kernel void a() {} kernel void b() {}", "-g", "1").assertFails(1, "choose one with --kernel: a, b");
        Result.of("run", "absent.cl", "-g", "1").assertFails(1, "cannot read absent.cl: no such file");
    }
}
