package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DebugCommandTest extends DebugFixture {
    private static final String MIXED = """
            #define SCALE 3
            typedef struct { float4 position; float mass; union { int i; float f; }; } Body;
            struct Node { int value; struct Node *next; };
            enum Colour { RED, GREEN = 5 };
            constant int primes[4] = {2, 3, 5, 7};

            float twice(float x, global const float *p) {
                float y = x * 2;
                return y + p[0];
            }

            kernel void mixed(global Body *bodies, global const float *in, global float *out, local int *scratch) {
                int id = get_global_id(0);
                int later;
                const float table[3] = {0.5f, 1.5f, 2.5f};
                Body body;
                body.mass = in[id];
                uint flags;
                flags = (flags & 0xffff0000) | 7;
                float4 v = vload4(0, in);
                global const float *p = in + id;
                struct Node a = {1, 0}, b = {2, &a};
                scratch[get_local_id(0)] = id * primes[id % 4];
                barrier(CLK_LOCAL_MEM_FENCE);
                later = scratch[3 - get_local_id(0)] + b.next->value;
                float t = twice(body.mass, p) + table[id % 3];
                bodies[id].position = v * t;
                out[id] = t + later + (flags & 0xff);
            }
            """;
    private static final String MIXED_LAUNCH = "-g 8 -l 4 bodies=zeros in=range:1:9 out=zeros scratch=local";

    @Test
    void expressionsAreOpenClC() {
        assertDialogue(MIXED, MIXED_LAUNCH, """
                > print in[2]
                in[2] = 3
                > item 6
                > break 25
                > continue
                Breakpoint 1, work-item (6, 0, 0) in mixed at k.cl:25
                > info locals
                id = 6
                later = <unset>
                table = {0.5, 1.5, 2.5}
                body = {position = <unset>, mass = 7, i = <unset>, f = <unset>}
                flags = 0x7 <bits 0xffff0000 unset>
                v = (1, 2, 3, 4)
                p = &in[6]
                b = {value = 2, next = &a}
                > print flags & 0xff
                flags & 0xff = 7
                > print later + 1
                later + 1 = <unset>
                > print later ? 1 : 2
                later ? 1 : 2 = <unset>
                > print v.zyx * 2
                v.zyx * 2 = (6, 4, 2)
                > print dot(v, v) + SCALE + GREEN
                dot(v, v) + SCALE + GREEN = 38
                > print/x as_uint(v.x)
                as_uint(v.x) = 0x3f800000
                > print *b.next
                *b.next = {value = 1, next = NULL}
                > print scratch[0]@4
                scratch[0]@4 = {8, 15, 30, 49}
                > print primes
                primes = {2, 3, 5, 7}
                > print p - in
                p - in = 6
                > print twice(2, in) + sizeof(Body)
                twice(2, in) + sizeof(Body) = 37
                > print get_local_id(0) - 3
                get_local_id(0) - 3 = 18446744073709551615
                > print in[8]
                cruller: that lies outside every buffer and variable
                > print in[later]
                cruller: its address depends on an unset value
                > print t
                cruller: use of undeclared identifier 't'
                > print id = 3
                cruller: an expression cannot change...
                > print id
                id = 6
                """);
    }

    @Test
    void stepsForwardAndBackward() {
        assertDialogue(MIXED, MIXED_LAUNCH, """
                > item 1
                > next 10
                Work-item (1, 0, 0) in mixed at k.cl:22
                > next 3
                Work-item (1, 0, 0) in mixed at k.cl:25
                > print scratch[3]
                scratch[3] = 21
                > next
                > step
                Work-item (1, 0, 0) in twice at k.cl:8
                > backtrace
                #0  twice at k.cl:8
                #1  mixed at k.cl:26
                > up
                > print later
                later = 11
                > finish
                Value returned: 6
                Work-item (1, 0, 0) in mixed at k.cl:26
                > next
                > reverse-step
                Work-item (1, 0, 0) in twice at k.cl:9
                > reverse-finish
                Work-item (1, 0, 0) in mixed at k.cl:26
                > reverse-next 2
                Work-item (1, 0, 0) in mixed at k.cl:24
                > print scratch[0]@4
                scratch[0]@4 = {0, 3, <unset>, <unset>}
                > item 7
                Work-item (7, 0, 0) in mixed at k.cl:24
                > group scratch[get_local_id(0)]
                (0, 0, 0):   8  15  30  49
                > list
                19        flags = (flags & 0xffff0000) | 7;
                28        out[id] = t + later + (flags & 0xff);
                > next 5
                29    }
                > next
                Work-item (7, 0, 0) has ended.
                > continue
                The launch has ended.
                > print out[1]
                out[1] = 25.5
                > reverse-continue
                The launch is at its start.
                > print out[1]
                out[1] = 0
                """);
    }

    @Test
    void breakpointsAndWatchpointsStopAnyWorkItemUntilOneIsChosen() {
        assertDialogue(MIXED, MIXED_LAUNCH, """
                > break k.cl:7 if x > 4.5f
                Breakpoint 1 at k.cl:8 if x > 4.5f
                > watch out[2]
                > continue
                Watchpoint 2: out[2] changed from 0 to 22.5
                Work-item (2, 0, 0) in mixed at k.cl:28
                > continue
                Breakpoint 1, work-item (4, 0, 0) in twice at k.cl:8
                > continue 2
                Breakpoint 1, work-item (6, 0, 0) in twice at k.cl:8
                > reverse-continue
                Breakpoint 1, work-item (5, 0, 0) in twice at k.cl:8
                > delete
                > break mixed
                > run
                Breakpoint 3, work-item (0, 0, 0) in mixed at k.cl:13
                > delete 3
                > watch scratch[2]
                > next 2
                > watch later
                > watch id + later * 2
                > watch bodies[0].position.y
                > continue
                Watchpoint 4: scratch[2] changed from <unset> to 10
                Work-item (2, 0, 0) in mixed at k.cl:23
                > continue
                Watchpoint 5: later changed from <unset> to 22
                > continue
                Watchpoint 6: id + later * 2 changed from <unset> to 44
                > continue
                Watchpoint 7: bodies[0].position.y changed from 0 to 7
                > continue
                The launch has ended.
                """);
    }

    @Test
    void aMistakeGetsAMessageAndTheSessionGoesOn() {
        assertDialogue(MIXED, MIXED_LAUNCH, """
                > frobnicate
                cruller: there is no command 'frobnicate'; 'help' lists them
                > 5 + 5
                cruller: there is no command '5 + 5'; 'help' lists them
                > break 3
                cruller: kernel mixed runs no code at k.cl:3
                > break other.cl:13
                cruller: kernel mixed runs no code at other.cl:13
                > break 13 if nothing > 1
                cruller: use of undeclared identifier 'nothing'
                > item 8
                cruller: there is no such work-item...
                > backtrace
                cruller: no work-item is running
                > print
                cruller: an expression is missing
                > print get_global_id(0)
                cruller: no work-item is running
                > next many
                cruller: 'many' is no number
                > item
                No work-item is running.
                > step
                > finish
                cruller: no function but the kernel is running
                > list 99
                cruller: k.cl has only 29 lines
                > info breakpoints
                No breakpoints or watchpoints.
                """);
    }

    @Test
    void commandsAsPeopleSaveThemGiveTheSame() {
        Object[] launch = {
            source("kernel void k(global int *a) {\n    printf(\"%d\\n\", a[0]);\n    a[0]++;\n}"), "-g", 1, "a=4"
        };
        String clean = transcript("next 2\nreverse-next\ncontinue\nprint a[0]\n", launch);
        assertEquals(
                clean, transcript("\uFEFFnext 2\r\n\r\n# a remark\r\nreverse-next \r\ncontinue\r\nprint a[0]", launch));
        assertEquals(1, clean.lines().filter("4"::equals).count(), "each printf is heard once");
        assertTrue(clean.endsWith("a[0] = 5\n"), clean);
    }

    @Test
    void stopsAtEachFinding() {
        assertDialogue("""
                kernel void k(global int *out, global int *shared) {
                    int id = get_global_id(0), unset;
                    if (id == 1 && unset) out[0] = 1;
                    if (id >= 2) shared[0] = id;
                    out[id + id / 3] = id;
                }
                """, "-g 4 out=zeros shared=0", """
                > item 0
                > continue
                k.cl:3:...
                Work-item (1, 0, 0) in k at k.cl:3
                > print unset
                unset = <unset>
                > continue
                Work-item (3, 0, 0) in k at k.cl:4
                > continue
                Work-item (3, 0, 0) in k at k.cl:5
                > print id + id / 3
                id + id / 3 = 4
                > continue
                The launch has failed: work-item (3, 0, 0) writes out[4]...
                > reverse-continue 2
                Work-item (3, 0, 0) in k at k.cl:5
                """);
        assertDialogue("""
                kernel void k() {
                    int id = get_global_id(0);
                    if (id != 2) barrier(CLK_LOCAL_MEM_FENCE);
                    if (id == 3) __builtin_trap();
                }
                """, "-g 4 -l 4", """
                > continue
                k.cl:3:...
                > continue
                Work-item (3, 0, 0) in k at k.cl:4
                > print id
                id = 3
                > continue
                The launch has failed...
                """);
    }

    @Test
    void aFindingOrAWriteStopsAGroupThatIsNotFollowed() {
        assertDialogue("""
                kernel void k(global int *out) {
                    int id = get_global_id(0);
                    out[id] = id;
                    if (id == 5) __builtin_trap();
                }
                """, "-g 8 -l 2 out=zeros", """
                > item 0
                > watch out[3]
                > continue
                Watchpoint 1: out[3] changed from 0 to 3
                Work-item (3, 0, 0) in k at k.cl:3
                > continue
                Work-item (5, 0, 0) in k at k.cl:4
                > print id
                id = 5
                > reverse-continue
                Work-item (3, 0, 0) in k at k.cl:3
                """);
    }

    @Test
    void aLoopOnOneLineStopsEachRoundAndASpinLockLetsOthersRun() {
        assertDialogue("""
                kernel void k(global atomic_int *turn, global int *order) {
                    int id = get_global_id(0), sum = 0;
                    for (int i = 0; i < 4; i++) sum += i;
                    int expected;
                    bool mine;
                    do {
                        expected = 3 - id;
                        mine = atomic_compare_exchange_strong(turn, &expected, expected + 1);
                    } while (expected != 3 - id);
                    order[id] = expected;
                }
                """, "--std CL3.0 -g 4 -l 4 turn=0 order=zeros", """
                > break 3 if i == 3
                > continue
                > print sum
                sum = 3
                > delete
                > continue
                The launch has ended.
                > print order[0]@4
                order[0]@4 = {3, 2, 1, 0}
                """);
    }

    @Test
    void aTimeLimitPausesAnEndlessKernel() {
        assertDialogue(
                "kernel void k(int n) {\n    uint i = 0;\n    while (n) i++;\n}", "-g 1 n=1 --time-limit 50ms", """
                > continue
                The launch was interrupted.
                Work-item (0, 0, 0) in k at k.cl:3
                > print n
                n = 1
                """);
    }

    @Test
    void takesACaptureAndAMendedSource() throws IOException {
        String kernel = "kernel void k(global int *a) {\n    a[get_global_id(0) + %d] = 7;\n}";
        assertEquals(
                1,
                run(kernel.formatted(1), "-g", "2", "a=zeros", "--capture", folder.toString())
                        .status());
        Path capture = folder.resolve("k-1.capture");
        Files.delete(folder.resolve("k.cl"));
        assertDialogue(List.of(capture), """
                > break 2
                > continue
                2         a[get_global_id(0) + 1] = 7;
                > continue 2
                > print a[0]@2
                a[0]@2 = {0, 7}
                """);
        assertDialogue(List.of(capture, "--source", source(kernel.formatted(0))), """
                > continue
                The launch has ended.
                > print a[0]@2
                a[0]@2 = {7, 7}
                """);
    }

    @Test
    @Tag("slow")
    void debugsASpirvModule() throws IOException, InterruptedException {
        source(MIXED.replace("    struct Node a = {1, 0}, b = {2, &a};", "")
                .replace("b.next->value", "1")
                .replace("flags;", "flags = 0;"));
        compile(
                "clang-15",
                "-c",
                "-emit-llvm",
                "--target=spir64",
                "-cl-kernel-arg-info",
                "-g",
                "-O0",
                "-w",
                "k.cl",
                "-o",
                "k.bc");
        compile("llvm-spirv-15", "k.bc", "-o", "k.spv");
        assertDialogue(
                Stream.concat(Stream.of(folder.resolve("k.spv"), "--root", folder), Stream.of(MIXED_LAUNCH.split(" ")))
                        .toList(),
                """
                > item 6
                > break k.cl:25
                > continue
                25        later = scratch[3 - get_local_id(0)] + 1;
                > print later
                later = <unset>
                > print v.zyx * body.mass + p[1]
                v.zyx * body.mass + p[1] = (29, 22, 15)
                > group scratch[3 - get_local_id(0)]
                (0, 0, 0):  49  30  15   8
                > break twice
                > continue
                > backtrace
                #0  twice at k.cl:8
                #1  mixed at k.cl:26
                > continue
                > explain out[6]
                out[6] = 44.5 was written by work-item (6, 0, 0) of mixed at k.cl:28
                later = 16 from scratch[1] = 15
                """);
    }

    private void compile(String... command) throws IOException, InterruptedException {
        boolean isThere = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(place -> Files.isExecutable(Path.of(place, command[0])));
        assertTrue(isThere || !"true".equals(System.getenv("CI")), command[0] + " is missing");
        assumeTrue(isThere, command[0] + " is missing");
        assertEquals(
                0,
                new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .inheritIO()
                        .start()
                        .waitFor());
    }
}
