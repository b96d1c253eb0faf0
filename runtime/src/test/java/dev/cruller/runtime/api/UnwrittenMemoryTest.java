package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_PTRS;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE_INVALIDATE_REGION;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_ATOMICS;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
import static dev.cruller.runtime.Cl.CL_MIGRATE_MEM_OBJECT_HOST;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT32;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.Extent;
import dev.cruller.findings.Check;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Poison;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.scheduling.ClEvent;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory that nothing wrote, in buffers, images and SVM, and the other checks of SVM. */
class UnwrittenMemoryTest extends CheckedRig {
    private static final String BRANCH =
            "kernel void k(global int *a) { if (a[get_global_id(0)] == 3) a[get_global_id(0)] = 0; }";
    private static final ClImageFormat INTS = new ClImageFormat(CL_R, CL_SIGNED_INT32);

    private MemorySegment svm(long flags) {
        return Svm.allocate(rig.context, flags, 64, 0);
    }

    private Command launch(String source, MemorySegment svm) {
        ClKernel kernel = rig.kernel(source);
        KernelArguments.setSvm(kernel, 0, svm.address());
        return launch(kernel);
    }

    private void whileMapped(MemorySegment svm, long flags, Runnable action) {
        await(Svm.map(queue, flags, svm.address(), svm.byteSize()));
        action.run();
        await(Svm.unmap(queue, svm.address()));
    }

    @Test
    void itReachesTheHostAsPoisonAndThatIsNoFinding() {
        MemorySegment texels = ints(0);
        await(ImageCommands.read(
                queue, rig.image(0, INTS, Rig.plane(4, 4)), Extent.ZERO, Rig.at(4, 4, 1), 0, 0, texels));
        MemorySegment coarse = svm(0);
        await(Svm.map(queue, CL_MAP_READ, coarse.address(), 64));
        for (MemorySegment memory : List.of(
                texels,
                MemorySegment.ofArray(rig.read(rig.buffer(0, 64))),
                map(rig.buffer(CL_MEM_ALLOC_HOST_PTR, 64), CL_MAP_READ),
                coarse,
                svm(CL_MEM_SVM_FINE_GRAIN_BUFFER))) {
            assertEquals(-1, memory.mismatch(ints(Poison.WORD)));
        }
        assertTrue(Float.isNaN(texels.get(JAVA_FLOAT_UNALIGNED, 0)));
        assertTrue(Double.isNaN(Double.longBitsToDouble(texels.get(JAVA_LONG_UNALIGNED, 0))));
        assertClean();
    }

    @ParameterizedTest
    @ValueSource(longs = {CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION})
    void aMappingSetsOnlyWhatTheHostWrites(long flags) {
        ClBuffer buffer = flags == CL_MAP_WRITE ? rig.buffer(0, 64) : filled(1);
        MemorySegment view = map(buffer, flags);
        view.asSlice(0, 32).fill((byte) 1);
        start(unmap(buffer, view));
        rig.launch(rig.kernel(BRANCH, buffer), 8).await();
        assertClean();
        await(launch(BRANCH, buffer));
        assertOnly(Check.UNSET, "unset");
    }

    @Test
    void dataThatResemblesThePoisonIsSet() {
        ClBuffer buffer = rig.buffer(0, 64);
        MemorySegment view = map(buffer, CL_MAP_WRITE);
        view.asSlice(0, 32).fill((byte) 1).setAtIndex(JAVA_INT, 2, Poison.WORD);
        view.set(JAVA_BYTE, 32, (byte) Poison.WORD);
        start(unmap(buffer, view));
        rig.launch(rig.kernel("kernel void k(global char *a) { if (a[get_global_id(0)] == 3) a[0] = 0; }", buffer), 33)
                .await();
        assertClean();
    }

    @Test
    void aMigrationMayDiscardTheContents() {
        ClBuffer buffer = filled(1);
        start(MemoryObjects.migrate(queue, List.of(buffer), CL_MIGRATE_MEM_OBJECT_HOST));
        assertEquals(1, rig.read(buffer)[0]);
        start(MemoryObjects.migrate(queue, List.of(buffer), CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED));
        assertEquals(Poison.WORD, rig.read(buffer)[0]);
    }

    @Test
    void texelsKeepTheirLackThroughACopy() {
        ClImage image = rig.image(0, INTS, Rig.plane(4, 4));
        ClBuffer buffer = filled(0);
        start(ImageCommands.fill(queue, image, ints(1), Extent.ZERO, Rig.at(4, 1, 1)));
        rig.launch(
                rig.kernel(
                        "kernel void k(write_only image2d_t a) { write_imagei(a, (int2)(get_global_id(0), 1), 2); }",
                        image),
                4);
        start(ImageCommands.copyToBuffer(queue, image, buffer, Extent.ZERO, Rig.at(4, 4, 1), 0));
        rig.launch(rig.kernel(BRANCH, buffer), 8).await();
        assertClean();
        await(launch(BRANCH, buffer));
        assertOnly(Check.UNSET, "unset");
    }

    @Test
    void coarseGrainSvmWorksThroughMapsAndCopies() {
        MemorySegment svm = svm(0);
        whileMapped(svm, CL_MAP_WRITE, () -> svm.copyFrom(ints(5)));
        await(launch(INCREMENT, svm));
        assertEquals(Poison.WORD, at(svm, 0));
        whileMapped(svm, CL_MAP_READ, () -> assertEquals(6, at(svm, 15)));
        MemorySegment host = ints(0);
        await(Svm.copy(queue, host, svm, 64));
        assertEquals(6, at(host, 0));
        assertEquals(6, rig.read(over(svm))[0]);
        assertEquals(6, rig.read(Buffers.create(rig.context, Rig.NO_PROPERTIES, CL_MEM_COPY_HOST_PTR, 64, svm))[0]);
        assertClean();
    }

    @Test
    void aKernelReachesCoarseGrainSvmThroughAStoredPointer() {
        MemorySegment data = svm(0);
        MemorySegment table = svm(0);
        whileMapped(table, CL_MAP_WRITE_INVALIDATE_REGION, () -> table.set(JAVA_LONG, 0, data.address()));
        ClKernel kernel = rig.kernel("kernel void k(global ulong *a) { ((global int *) *a)[get_global_id(0)] = 7; }");
        KernelArguments.setSvm(kernel, 0, table.address());
        Kernels.setExecInfo(
                kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, Long.BYTES, MemorySegment.ofArray(Rig.list(data.address())));
        await(launch(kernel));
        whileMapped(data, CL_MAP_READ, () -> assertEquals(7, at(data, 15)));
        assertClean();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aListOfPointersMayNotLieInSvmThatIsGivenBack(boolean unmapHasRun) {
        MemorySegment data = svm(0);
        MemorySegment table = svm(0);
        await(Svm.map(queue, CL_MAP_WRITE, table.address(), 64));
        table.set(JAVA_LONG, 0, data.address());
        Queues.enqueue(queue, Svm.unmap(queue, table.address()), unmapHasRun, Rig.NOW);
        ClKernel kernel = rig.kernel("kernel void k(global ulong *a) { ((global int *) *a)[get_global_id(0)] = 7; }");
        KernelArguments.setSvm(kernel, 0, table.address());
        Kernels.setExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, Long.BYTES, table);
        await(launch(kernel));
        whileMapped(data, CL_MAP_READ, () -> assertEquals(7, at(data, 15)));
        assertOnly(Check.HOST_MEMORY, "the call reads its list of pointers from offset 0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCommandThatEndsHidesNothingFromACallThatIsReading(boolean makesABuffer) {
        MemorySegment svm = svm(0);
        await(Svm.map(queue, CL_MAP_WRITE, svm.address(), 64));
        svm.copyFrom(ints(5));
        ClEvent gate = Events.createUser(rig.context);
        ClEvent unmap = start(Svm.unmap(queue, svm.address()), gate);
        if (makesABuffer) {
            Buffers.create(rig.context, Rig.NO_PROPERTIES, CL_MEM_COPY_HOST_PTR, 64, svm);
        } else {
            Rules.value(rig.context, svm, 4, "value");
        }
        Events.setUserStatus(gate, CL_COMPLETE);
        unmap.await();
        assertEquals(5, at(svm, 0));
        await(launch(INCREMENT, svm));
        assertEquals(Poison.WORD, at(svm, 0));
    }

    @Test
    void aPatternMayLieInCoarseGrainSvmOnlyWhileThatIsMapped() {
        MemorySegment svm = svm(0);
        ClBuffer buffer = filled(0);
        await(launch(SEVENS, svm));
        whileMapped(svm, CL_MAP_READ, () -> await(BufferCommands.fill(queue, buffer, svm, 4, 0, 32)));
        assertClean();
        await(BufferCommands.fill(queue, buffer, svm.asSlice(8), 4, 32, 32));
        assertEquals(-1, ints(7).mismatch(MemorySegment.ofArray(rig.read(buffer))));
        assertOnly(Check.HOST_MEMORY, "the call reads its pattern from offset 8");
    }

    @Test
    void aPatternThatWasWrittenWithoutAMapIsOneFinding() {
        await(BufferCommands.fill(queue, filled(0), svm(0).copyFrom(ints(5)), 4, 0, 64));
        assertOnly(Check.HOST_MEMORY, "the host has written at offset 0");
    }

    @Test
    void coarseGrainSvmMayNotBeWrittenWithoutAMap() {
        MemorySegment svm = svm(0).copyFrom(ints(5));
        await(launch(INCREMENT, svm));
        assertOnly(Check.HOST_MEMORY, "coarse-grain and was not mapped");
    }

    @Test
    void coarseGrainSvmMayNotBeWrittenThroughAMapForReading() {
        MemorySegment svm = svm(0);
        whileMapped(svm, CL_MAP_READ, () -> svm.setAtIndex(JAVA_INT, 1, 1));
        assertOnly(Check.HOST_MEMORY, "only for reading");
    }

    @Test
    void onlyFineGrainSvmMayBeUsedWhileItIsMapped() {
        MemorySegment fine = svm(CL_MEM_SVM_FINE_GRAIN_BUFFER);
        whileMapped(fine, CL_MAP_WRITE, () -> await(launch(SEVENS, fine)));
        assertClean();
        MemorySegment coarse = svm(0);
        whileMapped(coarse, CL_MAP_READ, () -> await(launch(SEVENS, coarse)));
        assertOnly(Check.MAPPED, "mapped for reading");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, CL_MEM_SVM_FINE_GRAIN_BUFFER, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS})
    void svmIsUnsetUntilItIsWritten(long flags) {
        MemorySegment whole = svm(flags);
        MemorySegment half = svm(flags);
        whileMapped(whole, CL_MAP_WRITE, () -> whole.copyFrom(ints(0)));
        whileMapped(half, CL_MAP_WRITE, () -> half.asSlice(32).fill((byte) 0));
        await(launch(BRANCH, whole));
        assertClean();
        await(launch(BRANCH, half));
        assertOnly(Check.UNSET, "unset");
    }

    @Test
    void svmKeepsToItsFlags() {
        await(launch(SEVENS, svm(CL_MEM_READ_ONLY)));
        assertOnly(Check.ACCESS, "read-only");
    }

    @Test
    void aKernelThatSignalsTheHostMayGetItsDataLate() {
        MemorySegment svm = svm(CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS);
        svm.setAtIndex(JAVA_INT, 0, 0);
        MemorySegment host = ints(0);
        start(read(filled(5), host));
        ClKernel kernel = rig.kernel("""
    kernel void k(global atomic_int *turn) {
        atomic_store(turn, 1);
        while (atomic_load(turn) != 2) {}
        if (((global int *) turn)[8] == 5) atomic_store(turn, 3);
    }""");
        KernelArguments.setSvm(kernel, 0, svm.address());
        ClEvent running = rig.launch(kernel, 1);
        Queues.flush(queue);
        while ((int) JAVA_INT.varHandle().getVolatile(svm, 0L) != 1) {
            Thread.onSpinWait();
        }
        svm.setAtIndex(JAVA_INT, 8, at(host, 0));
        JAVA_INT.varHandle().setVolatile(svm, 0L, 2);
        running.await();
        assertEquals(3, at(svm, 0));
        assertClean();
    }

    @Test
    void thePatternThatAHostWritesBackIsNoNaNOfTheProgram() {
        ClProgram program = rig.built("""
                kernel void k(global float *a) {
                    size_t i = get_global_id(0);
                    a[i] = min(a[i], a[i]) * 2 - 1;
                }""", "-cl-fast-relaxed-math");
        await(launch(Rig.kernel(program, "k", filled(0x7ffd_fbad))));
        assertClean();
        await(launch(Rig.kernel(program, "k", filled(Float.floatToRawIntBits(Float.NaN)))));
        assertOnly(Check.VALUES, "");
        program.release();
    }
}
