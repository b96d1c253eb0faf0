package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUFFER_CREATE_TYPE_REGION;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_INDEX;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_PTRS;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_DEVICE_ADDRESS_EXT;
import static dev.cruller.runtime.Cl.CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE_HOST_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_TRUE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Capture;
import dev.cruller.Context;
import dev.cruller.findings.Check;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClEvent;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Memory that a kernel reaches by its address: buffers, SVM and unified memory. */
class DeviceAddressTest extends CheckedRig {
    private static final long[] ADDRESSED = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
    private static final String INDIRECT =
            "kernel void k(ulong address) { ((global int *) address)[get_global_id(0)]++; }";
    private static final String UNDECLARED = "neither an argument nor declared with clSetKernelExecInfo";

    private ClBuffer addressed(long flags) {
        return Buffers.create(rig.context, ADDRESSED, flags | CL_MEM_COPY_HOST_PTR, 64, ints(1));
    }

    private static long address(ClBuffer buffer) {
        return ((Info.Int64s) MemoryObjects.info(buffer, CL_MEM_DEVICE_ADDRESS_EXT))
                .values()
                .getFirst();
    }

    private static ClKernel indirect(Rig on, long address) {
        ClKernel kernel = on.kernel(INDIRECT);
        Rig.setValue(kernel, 0, MemorySegment.ofArray(Rig.list(address)));
        return kernel;
    }

    private static ClKernel declare(ClKernel kernel, int name, long... addresses) {
        Kernels.setExecInfo(kernel, name, 8L * addresses.length, MemorySegment.ofArray(addresses));
        return kernel;
    }

    private ClKernel declared(ClBuffer buffer) {
        return declare(indirect(rig, address(buffer)), CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, address(buffer) + 8);
    }

    private ClKernel given(String source, long address) {
        ClKernel kernel = rig.kernel(source);
        DeviceAddresses.setArgument(kernel, 0, address);
        return kernel;
    }

    @Test
    void anArgumentHasTheBoundsOfItsWholeBuffer() {
        ClBuffer buffer = addressed(0);
        await(launch(
                given("kernel void k(global int *a) { a[(int) get_global_id(0) - 2] = 7; }", address(buffer) + 8)));
        assertArrayEquals(ints(7).toArray(JAVA_INT), rig.read(buffer));
        assertClean();
        assertThrows(ClException.class, () -> await(launch(given(SEVENS, address(buffer) + 4))));
        assertOnly(Check.BOUNDS, "writes a[15], outside argument 0 'a'");
    }

    @Test
    void aDeclarationIsClonedAndReplaced() {
        ClBuffer buffer = addressed(0);
        ClKernel kernel = Kernels.copy(declared(buffer));
        await(launch(kernel));
        assertEquals(2, rig.read(buffer)[15]);
        assertClean();
        await(launch(declare(kernel, CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, address(addressed(0)))));
        assertOnly(Check.ACCESS, UNDECLARED);
    }

    @Test
    void aPointerThatIsOnlyPassedOnNeedsNoDeclaration() {
        ClBuffer table = Buffers.create(
                rig.context,
                Rig.NO_PROPERTIES,
                CL_MEM_COPY_HOST_PTR,
                16,
                MemorySegment.ofArray(Rig.list(address(addressed(0)), 0)));
        rig.launch(rig.kernel("kernel void k(global int *global *p) { if (p[0]) p[1] = p[0] + 1; }", table), 1)
                .await();
        assertClean();
    }

    @Test
    void sharedMemoryMustBeDeclaredToo() {
        MemorySegment shared =
                Svm.allocate(rig.context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 0).fill((byte) 0);
        await(launch(declare(indirect(rig, shared.address()), CL_KERNEL_EXEC_INFO_SVM_PTRS, shared.address() + 60)));
        MemorySegment unified = UnifiedMemory.allocate(
                        rig.context, CL_MEM_TYPE_HOST_INTEL, null, Rig.NO_PROPERTIES, 64, 0)
                .fill((byte) 0);
        ClKernel kernel = indirect(rig, unified.address());
        Kernels.setExecInfo(kernel, CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL, 4, ints(CL_TRUE));
        await(launch(kernel));
        assertClean();
        Rig.setValue(kernel, 0, MemorySegment.ofArray(Rig.list(shared.address())));
        await(launch(kernel));
        assertOnly(Check.ACCESS, UNDECLARED);
    }

    @Test
    void theFlagsOfABufferHoldThroughItsAddress() {
        await(launch(declared(addressed(CL_MEM_READ_ONLY))));
        assertOnly(Check.ACCESS, "which is read-only");
    }

    @Test
    void whatNothingWroteIsUnsetThroughItsAddress() {
        ClBuffer fresh = Buffers.create(rig.context, ADDRESSED, 0, 64, Rig.NULL);
        await(launch(declared(fresh)));
        assertOnly(Check.UNSET, "unset");
    }

    @Test
    void commandsThatMeetThroughAnAddressNeedAnOrder() {
        ClBuffer buffer = addressed(0);
        ClEvent launch = start(launch(declared(buffer)));
        Events.await(List.of(launch, Queues.enqueue(rig.queue(0), read(buffer, ints(0)), false, Rig.NOW)));
        assertOnly(Check.ORDER, "no event orders it");
    }

    @Test
    void theAddressIsThatOfTheDevicesOwnMemory() {
        MemorySegment host = ints(1);
        ClBuffer buffer = Buffers.create(rig.context, ADDRESSED, CL_MEM_USE_HOST_PTR, 64, host);
        await(launch(declared(buffer)));
        assertEquals(1, at(host, 0));
        await(unmap(buffer, map(buffer, CL_MAP_READ)));
        assertEquals(2, at(host, 0));
        assertClean();
        map(buffer, CL_MAP_READ);
        await(launch(declared(buffer)));
        assertOnly(Check.MAPPED, "mapped for reading");
    }

    @Test
    void aLaunchKeepsItsDeclaredBuffers() {
        ClBuffer buffer = addressed(0);
        ClEvent gate = Events.createUser(rig.context);
        ClEvent launch = start(launch(declared(buffer)), gate);
        buffer.release();
        Events.setUserStatus(gate, CL_COMPLETE);
        launch.await();
        assertTrue(buffer.isDestroyed());
        assertClean();
    }

    @Test
    void theAddressOfAReleasedBufferFaultsOnlyWhenItIsUsed() {
        ClBuffer buffer = addressed(0);
        long stale = address(buffer);
        ClKernel kernel = given(SEVENS, stale);
        buffer.release();
        for (int i = 0; i < 100; i++) {
            assertNotEquals(stale, address(addressed(0)));
        }
        await(launch(given("kernel void k(global int *a) {}", stale)));
        assertClean();
        for (ClKernel user : List.of(kernel, indirect(rig, stale))) {
            assertThrows(ClException.class, () -> await(launch(user)));
            String finding = rig.context.observer().findings().getLast().toString();
            assertTrue(finding.contains("the address was in a buffer of 64 bytes, which was released here"), finding);
        }
        String first = rig.context.observer().findings().getFirst().description();
        assertTrue(first.contains("which points into no buffer"), first);
    }

    @Test
    void aCaptureKeepsWhatWasNotDeclared(@TempDir Path folder) {
        Rig capturing = new Rig("check", "access", "capture", folder.toString());
        ClBuffer buffer = Buffers.create(capturing.context, ADDRESSED, 0, 64, Rig.NULL);
        capturing.launch(indirect(capturing, address(buffer)), 1).await();
        Capture capture = Capture.read(folder.resolve("k-1.capture"));
        try (Context context = Context.create(capture.settings())) {
            context.onFinding(_ -> {});
            capture.replay(capture.load(context));
            assertTrue(context.findings().toString().contains(UNDECLARED), context.findings()::toString);
        }
    }

    @Test
    void onlyABufferThatAskedHasAnAddress() {
        Rig.refused(CL_INVALID_OPERATION, () -> address(filled(0)));
        Rig.refused(
                CL_INVALID_PROPERTY,
                () -> Buffers.create(rig.context, Rig.list(CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, 2, 0), 0, 4, Rig.NULL));
        Rig.refused(CL_INVALID_ARG_INDEX, () -> given("kernel void k(constant int *a) {}", 0));
        Rig hiding = new Rig("hide", DeviceAddresses.EXTENSION);
        Rig.refused(CL_INVALID_OPERATION, () -> Buffers.create(hiding.context, ADDRESSED, 0, 4, Rig.NULL));
        ClBuffer whole = Buffers.create(rig.context, ADDRESSED, 0, 256, Rig.NULL);
        assertEquals(
                address(whole) + 128, address(Buffers.createSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, 128, 4)));
    }
}
