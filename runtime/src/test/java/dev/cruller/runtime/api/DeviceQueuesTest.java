package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_DEVICE_OPENCL_C_ALL_VERSIONS;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_ARGS;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_COMPLETE;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_END;
import static dev.cruller.runtime.Cl.CL_QUEUE_DEVICE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROFILING_ENABLE;
import static dev.cruller.runtime.Cl.CL_QUEUE_SIZE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClDeviceQueue;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The host's side of device-side enqueue. */
class DeviceQueuesTest {
    private static final String SOURCE = """
            kernel void k(global int *out) {
                out[0] = enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ out[1] = 7; });
            }
            kernel void given(queue_t queue) {}""";

    private final Rig rig = new Rig();

    private ClDeviceQueue create(boolean asDefault) {
        return DeviceQueues.create(rig.context, rig.device, 4096, asDefault);
    }

    @Test
    void theDefaultQueueIsSharedReplacedAndGoneWithItsLastReference() {
        ClDeviceQueue first = create(true);
        assertSame(first, create(true));
        assertEquals(2, first.referenceCount());
        assertEquals(4096, Rig.number(Queues.info(first, CL_QUEUE_SIZE)));
        ClDeviceQueue second = create(false);
        DeviceQueues.setDefault(rig.context, rig.device, second);
        assertEquals(new Info.Handle(second), Queues.info(rig.queue, CL_QUEUE_DEVICE_DEFAULT));
        second.release();
        assertEquals(new Info.Handle(null), Queues.info(first, CL_QUEUE_DEVICE_DEFAULT));
    }

    @Test
    void aDeviceHasEightQueuesBesideItsDefaultOne() {
        create(true);
        for (int i = 0; i < 8; i++) {
            create(false);
        }
        Rig.refused(CL_OUT_OF_RESOURCES, () -> create(false));
    }

    @Test
    void aLaunchHasTheDefaultQueueOfItsCallAndCompletesAfterItsEnd() {
        ClBuffer out = rig.ints(1, 0);
        ClKernel kernel = Rig.kernel(rig.built(SOURCE, "-cl-std=CL2.0"), "k", out);
        rig.launch(kernel, 1).await();
        assertArrayEquals(new int[] {-101, 0}, rig.read(out));

        ClDeviceQueue onDevice = create(true);
        ClQueue timed = rig.queue(CL_QUEUE_PROFILING_ENABLE);
        ClEvent gate = Events.createUser(rig.context);
        ClEvent launch = Queues.enqueue(timed, Launches.task(timed, kernel), false, List.of(gate));
        onDevice.release();
        Events.setUserStatus(gate, 0);
        launch.await();
        assertArrayEquals(new int[] {0, 7}, rig.read(out));
        assertTrue(Rig.number(Events.profilingInfo(launch, CL_PROFILING_COMMAND_END))
                < Rig.number(Events.profilingInfo(launch, CL_PROFILING_COMMAND_COMPLETE)));
    }

    @Test
    void aQueueArgumentMustBeALiveDeviceQueue() {
        ClKernel kernel = Rig.kernel(rig.built(SOURCE, "-cl-std=CL2.0"), "given");
        Rig.refused(CL_INVALID_DEVICE_QUEUE, () -> Rig.setObject(kernel, 0, rig.queue));
        ClDeviceQueue queue = create(false);
        Rig.setObject(kernel, 0, queue);
        queue.release();
        Rig.refused(CL_INVALID_KERNEL_ARGS, () -> rig.launch(kernel, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "cl_khr_fp16, true",
        "__opencl_c_device_enqueue, false",
        "__opencl_c_pipes, false",
        "__opencl_c_read_write_images, false"
    })
    void openClC2IsListedOnlyIfItIsWhole(String hidden, boolean isListed) {
        Info.Versions listed =
                (Info.Versions) new DeviceInfo(new Rig("hide", hidden).device).get(CL_DEVICE_OPENCL_C_ALL_VERSIONS);
        assertEquals(isListed, listed.values().contains(new Info.NameVersion("OpenCL C", 2 << 22)));
    }
}
