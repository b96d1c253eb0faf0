package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUFFER_CREATE_TYPE_REGION;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS;
import static dev.cruller.runtime.Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_FILTER_NEAREST;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ADDRESS_LOCAL;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ADDRESS_QUALIFIER;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_QUALIFIER;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_RESTRICT;
import static dev.cruller.runtime.Cl.CL_KERNEL_LOCAL_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT;
import static dev.cruller.runtime.Cl.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE;
import static dev.cruller.runtime.Cl.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_ATOMICS;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT32;
import static dev.cruller.runtime.Cl.CL_TRUE;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.at;
import static dev.cruller.runtime.api.Rig.description;
import static dev.cruller.runtime.api.Rig.list;
import static dev.cruller.runtime.api.Rig.number;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClPipe;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.ClSampler;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClEvent;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What reaches a kernel, and what comes back from it. */
@Timeout(120)
final class LaunchesTest {
    private static final String OVERRUN = "kernel void k(global int *x) {\n  x[get_global_id(0) + 1] = 1;\n}";

    private final Rig rig = new Rig();

    @Test
    void aLaunchKeepsTheArgumentsThatItWasEnqueuedWith() {
        ClBuffer out = rig.ints(0, 0, 0);
        ClKernel kernel = rig.kernel("kernel void k(global int *x, int2 put) { x[put.x] = put.y; }", out);
        ClEvent gate = Events.createUser(rig.context);
        int[] put = {0, 5};
        Rig.setValue(kernel, 1, MemorySegment.ofArray(put));
        ClKernel clone = Kernels.copy(kernel);
        put[0] = 1;
        Rig.setValue(kernel, 1, MemorySegment.ofArray(put));
        Queues.enqueue(rig.queue, Launches.task(rig.queue, kernel), false, List.of(gate));
        put[0] = 2;
        Rig.setValue(kernel, 1, MemorySegment.ofArray(put));
        Queues.enqueue(rig.queue, Launches.task(rig.queue, clone), false, NOW);
        Events.setUserStatus(gate, CL_COMPLETE);
        assertArrayEquals(new int[] {5, 5, 0}, rig.read(out));
    }

    @Test
    void aLaunchOfNothingSucceeds() {
        ClBuffer out = rig.ints(0);
        ClKernel kernel = rig.kernel(OVERRUN, out);
        Events.await(List.of(
                rig.launch(kernel, 4, 0),
                Queues.enqueue(rig.queue, Launches.ndRange(rig.queue, kernel, 1, null, null, null), false, NOW)));
        assertEquals(List.of(), rig.faults);
    }

    @Test
    void aFaultFailsItsEventAndSparesTheNeighboursAndTheQueue() {
        ClBuffer whole = rig.buffer(0, 256);
        ClKernel kernel = rig.kernel(OVERRUN, Buffers.createSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, 0, 16));
        ClEvent event = rig.launch(kernel, 4);
        Fault fault =
                Rig.refused(CL_OUT_OF_RESOURCES, () -> Queues.finish(rig.queue)).fault();
        assertEquals(
                List.of("k", 2, at(3, 0, 0), "x", 16L),
                List.of(fault.kernel(), fault.location().line(), fault.workItem(), fault.object(), fault.offset()));
        assertEquals(List.of(fault), rig.faults);
        assertEquals(CL_OUT_OF_RESOURCES, event.status());
        ClEvent again = rig.launch(kernel, 3);
        assertArrayEquals(new int[] {0, 1, 1, 1, 0}, Arrays.copyOf(rig.read(whole), 5));
        assertEquals(3, again.outcome().scalarItems() + again.outcome().vectorItems());
    }

    @Test
    void aSubBufferInSvmIsBoundedByItsParent() {
        MemorySegment shared = Svm.allocate(rig.context, 0, 256, 0);
        ClBuffer whole = Buffers.create(rig.context, list(), CL_MEM_USE_HOST_PTR, 256, shared);
        ClKernel kernel = rig.kernel(OVERRUN, Buffers.createSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, 128, 4));
        rig.launch(kernel, 31);
        assertEquals(1, rig.read(whole)[63]);
        rig.launch(kernel, 32);
        Rig.refused(CL_OUT_OF_RESOURCES, () -> Queues.finish(rig.queue));
    }

    @Test
    void aToleratedFaultIsReportedOnceForItsPlace() {
        Rig tolerant = new Rig("bounds", "report");
        ClBuffer out = tolerant.ints(0, 0);
        ClKernel kernel = tolerant.kernel(OVERRUN, out);
        tolerant.launch(kernel, 8);
        tolerant.launch(kernel, 8);
        assertArrayEquals(new int[] {0, 1}, tolerant.read(out));
        assertEquals(1, tolerant.faults.size());
    }

    @ParameterizedTest
    @CsvSource({"scalar, 64, 0", "vector, 0, 64"})
    void theSettingChoosesTheCode(String code, long scalar, long vector) {
        Rig forced = new Rig("code", code);
        ClEvent event = forced.launch(forced.kernel(OVERRUN, forced.buffer(0, 260)), 64);
        Queues.finish(forced.queue);
        assertEquals(
                List.of(scalar, vector),
                List.of(event.outcome().scalarItems(), event.outcome().vectorItems()));
    }

    @Test
    void printedTextReachesTheListenerBeforeTheEnd() {
        rig.launch(rig.kernel("kernel void k(void) { printf(\"%d|\", 4); printf(\"%s\", \"two\"); }"), 1);
        Queues.finish(rig.queue);
        assertEquals("4|two", rig.printed.toString());
    }

    @Test
    void interruptingTheWaiterStopsAnEndlessKernel() {
        ClKernel kernel =
                rig.kernel("kernel void k(volatile global int *x) { x[1] = 1; while (!x[0]) {} }", rig.ints(0, 0));
        ClEvent event = rig.launch(kernel, 1);
        Thread.currentThread().interrupt();
        Rig.refused(CL_OUT_OF_RESOURCES, () -> Queues.finish(rig.queue));
        assertTrue(Thread.interrupted());
        Rig.refused(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, () -> Events.await(List.of(event)));
    }

    @Test
    void aKernelFollowsSvmPointersAndTalksToTheHost() {
        long flags = CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;
        MemorySegment links = Svm.allocate(rig.context, flags, 16, 0);
        MemorySegment word = Svm.allocate(rig.context, flags, 4, 0);
        links.set(JAVA_LONG, 8, word.address());
        ClKernel kernel = rig.kernel("""
                kernel void k(global ulong *link) {
                    global atomic_int *word = (global atomic_int *) *link;
                    while (atomic_load(word) == 0) {}
                    atomic_fetch_add(word, 1);
                }""");
        KernelArguments.setSvm(kernel, 0, links.address() + 8);
        rig.launch(kernel, 1);
        Queues.flush(rig.queue);
        JAVA_INT.varHandle().setVolatile(word, 0L, 41);
        Queues.finish(rig.queue);
        assertEquals(42, word.get(JAVA_INT, 0));
    }

    @Test
    void subGroupsMakeTheIndependentProgressThatTheDeviceReports() {
        assertEquals(CL_TRUE, number(Devices.info(rig.device, CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS)));
        ClBuffer turn = rig.ints(3);
        ClKernel kernel = rig.kernel("""
                kernel void k(global atomic_int *turn) {
                    if (get_sub_group_local_id() == 0) {
                        while (atomic_load(turn) != (int) get_sub_group_id()) {}
                        atomic_fetch_sub(turn, 1);
                    }
                }""", turn);
        Queues.enqueue(rig.queue, Launches.ndRange(rig.queue, kernel, 1, null, list(32), list(32)), false, NOW);
        assertArrayEquals(new int[] {-1}, rig.read(turn));
    }

    @Test
    void aPipeCarriesPacketsBetweenKernelsUpToItsCapacity() {
        ClProgram program = rig.built("""
                kernel void put(write_only pipe int p) { for (int i = 1; i < 5; i++) write_pipe(p, &i); }
                kernel void get(read_only pipe int p, global int *x) { for (int i = 0; i < 4; i++) read_pipe(p, x + i); }
                """, "-cl-std=CL3.0");
        ClPipe pipe = Pipes.create(rig.context, 0, 4, 3, list());
        ClBuffer out = rig.ints(0, 0, 0, 0);
        rig.launch(Rig.kernel(program, "put", pipe), 1);
        rig.launch(Rig.kernel(program, "get", pipe, out), 1);
        assertArrayEquals(new int[] {1, 2, 3, 0}, rig.read(out));
    }

    @ParameterizedTest
    @CsvSource({"0x1131, 40", "0x1132, 0", "0x1133, 20", "0x1134, 30"})
    void aSamplerAddressesAnImageMadeFromABuffer(int addressing, int expected) {
        ClImage image = rig.image(
                0,
                new ClImageFormat(CL_R, CL_SIGNED_INT32),
                description(CL_MEM_OBJECT_IMAGE2D, 4, 1, 0, rig.ints(10, 20, 30, 40)));
        ClSampler sampler = Samplers.create(rig.context, CL_TRUE, addressing, CL_FILTER_NEAREST);
        ClBuffer out = rig.ints(-1);
        String source = """
                kernel void k(read_only image2d_t image, sampler_t sampler, global int *x) {
                    *x = read_imagei(image, sampler, (float2) (1.375f, 0.5f)).x;
                }""";
        rig.launch(rig.kernel(source, image, sampler, out), 1);
        assertArrayEquals(new int[] {expected}, rig.read(out));
    }

    @Test
    void theChosenLocalSizeDividesTheLaunchAndIgnoresTheThreads() {
        Rig single = new Rig("threads", "1");
        String source = "kernel void k(void) {}";
        ClKernel kernel = Rig.kernel(rig.built(source, ""), "k");
        ClKernel same = Rig.kernel(single.built(source, ""), "k");
        Random random = new Random(3);
        for (int i = 0; i < 1000; i++) {
            long[] global = {1 + random.nextInt(1 << random.nextInt(20)), 1 + random.nextInt(40), 1 + random.nextInt(4)
            };
            Extent local = Launches.suggestedLocalSize(rig.queue, kernel, 3, null, global);
            assertEquals(local, Launches.suggestedLocalSize(single.queue, same, 3, null, global));
            assertEquals(0, global[0] % local.x() + global[1] % local.y() + global[2] % local.z());
            assertTrue(local.product() <= 256);
        }
        assertEquals(at(256, 1, 1), Launches.suggestedLocalSize(rig.queue, kernel, 2, null, list(1024, 1024)));
    }

    @Test
    void queriesAgreeWithWhatTheKernelSees() {
        ClBuffer out = rig.ints(0, 0);
        ClKernel kernel = rig.kernel("""
                __attribute__((intel_reqd_sub_group_size(16)))
                kernel void k(global int *restrict x, local float *scratch) {
                    x[0] = get_max_sub_group_size();
                    x[1] = get_num_sub_groups();
                }""", out);
        Rig.setLocal(kernel, 1, 100);
        Queues.enqueue(rig.queue, Launches.ndRange(rig.queue, kernel, 2, null, list(10, 4), list(10, 4)), false, NOW);
        assertArrayEquals(new int[] {16, 3}, rig.read(out));
        assertEquals(
                16,
                number(Kernels.subGroupInfo(kernel, null, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, list(10, 4), 8)));
        assertEquals(
                3, number(Kernels.subGroupInfo(kernel, null, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, list(10, 4), 8)));
        assertEquals(
                Info.sizes(48, 1),
                Kernels.subGroupInfo(kernel, null, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, list(3), 16));
        assertEquals(
                Info.sizes(0),
                Kernels.subGroupInfo(kernel, null, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, list(65), 8));
        assertEquals(100, number(Kernels.workGroupInfo(kernel, null, CL_KERNEL_LOCAL_MEM_SIZE)));
        assertEquals(
                CL_KERNEL_ARG_TYPE_RESTRICT, number(Kernels.argumentInfo(kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER)));
        assertEquals(
                CL_KERNEL_ARG_ADDRESS_LOCAL, number(Kernels.argumentInfo(kernel, 1, CL_KERNEL_ARG_ADDRESS_QUALIFIER)));
    }
}
