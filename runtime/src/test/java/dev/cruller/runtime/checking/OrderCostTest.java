package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.runtime.api.Buffers;
import dev.cruller.runtime.api.Contexts;
import dev.cruller.runtime.api.KernelArguments;
import dev.cruller.runtime.api.Kernels;
import dev.cruller.runtime.api.Launches;
import dev.cruller.runtime.api.Programs;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.objects.ExecInfo;
import dev.cruller.runtime.scheduling.ClQueue;
import dev.cruller.runtime.settings.SettingValues;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The work of the check of order grows with the number of commands, and not with the size of their buffer. */
@Tag("slow")
class OrderCostTest {

    /** Launch j writes elements j, j + n, j + 2n and so on, so that all their spans overlap if there are several. */
    private static long stepsPerLaunch(int launches, int elementsEach) {
        ClPlatform platform = new ClPlatform(SettingValues.defaults().with("check", "order"));
        ClContext context =
                Contexts.create(new long[0], platform.devices(), platform.settings(), ContextListener.STANDARD_STREAMS);
        ClQueue queue = Queues.create(context, platform.device(), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        ClProgram program = Programs.createWithSource(
                context,
                "kernel void k(global int *a) { a[get_global_id(0) + get_global_id(1) * %d] = 1; }"
                        .formatted(launches));
        Programs.build(program, List.of(), "");
        ClKernel kernel = Kernels.create(program, "k");
        List<BoundArgument> buffer = List.of(KernelArguments.object(
                kernel, 0, Buffers.create(context, new long[0], 0, 4L * launches * elementsEach, MemorySegment.NULL)));
        for (int j = 0; j < launches; j++) {
            Queues.enqueue(
                    queue,
                    Launches.ndRange(
                            queue,
                            new LaunchRequest(
                                    kernel,
                                    buffer,
                                    ExecInfo.NONE,
                                    2,
                                    new long[] {j, 0},
                                    new long[] {1, elementsEach},
                                    null)),
                    false,
                    List.of());
        }
        Queues.finish(queue);
        assertEquals(List.of(), context.observer().findings());
        return ((ContextChecker) context.observer()).orderSteps() / launches;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void eachLaunchCostsAtMostTheWindowTimesItsOwnRuns(int elementsEach) {
        long steps = stepsPerLaunch(4 * CommandGraph.WINDOW, elementsEach);
        assertTrue(steps > 0 && steps <= 2L * elementsEach * CommandGraph.WINDOW, steps + " steps for each launch");
    }

    @Test
    void runsAndFlagsAgreeWithSetsOfBytes() {
        Random random = new Random(3);
        MemorySegment span = Arena.ofAuto().allocate(4096, 64);
        for (int round = 0; round < 500; round++) {
            BitSet first = new BitSet();
            BitSet second = new BitSet();
            MemoryUse one = someBytes(span, first, random);
            MemoryUse other = someBytes(span, second, random);
            int shift = random.nextBoolean() ? 0 : random.nextInt(100);
            BitSet runs = new BitSet();
            one.forEachRun((address, length) ->
                    runs.set((int) (address - span.address()), (int) (address - span.address() + length)));
            assertEquals(first, runs);
            first.and(second.get(shift, 4096));
            assertEquals(first.isEmpty() ? -1 : span.address() + first.nextSetBit(0), one.firstShared(other, shift));
        }
    }

    private static MemoryUse someBytes(MemorySegment span, BitSet bytes, Random random) {
        ByteFlags flags = new ByteFlags(span);
        for (int left = 1 + random.nextInt(20); left > 0; left--) {
            int start = random.nextInt(4096);
            int end = Math.min(4096, start + 1 + random.nextInt(70));
            bytes.set(start, end);
            flags.mark(span.address() + start, end - start, true);
        }
        return MemoryUse.of(MemoryUse.Kind.WRITE, span, flags).orElseThrow();
    }
}
