package dev.cruller;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Mapped memory, early frees and leaks, through the Java API. */
class HostChecksTest extends CheckedFixture {
    private final Buffer<int[]> buffer = context.buffer(new int[64]);

    @Test
    void memoryThatIsMappedForWritingMayNotBeRead() {
        try (Mapping _ = buffer.slice(8, 8).map(Mapping.Mode.OVERWRITE)) {
            buffer.slice(0, 8).read();
            assertClean();
            buffer.read();
        }
        Finding finding = only(Check.MAPPED);
        assertEquals(
                "a transfer to the host reads at offset 32 of a buffer of 256 bytes, which is mapped for writing",
                finding.description());
        assertEquals("buffer.read();", finding.sourceLine().strip());
        ApiFixture.assertContains(finding.notes().getFirst().sourceLine(), "Mode.OVERWRITE");
    }

    @Test
    void memoryThatIsMappedForReadingMayBeReadButNotWritten() {
        buffer.map(Mapping.Mode.READ_WRITE).close();
        try (Mapping _ = buffer.map(Mapping.Mode.READ)) {
            buffer.read();
            assertClean();
            buffer.fill(1);
        }
        buffer.fill(2);
        ApiFixture.assertContains(only(Check.MAPPED).description(), "mapped for reading");
    }

    @Test
    void aKernelMayUseThePartThatIsNotMapped() {
        Kernel kernel = kernel("kernel void k(global int *a) { a[get_global_id(0)] = 1; }");
        try (Mapping _ = buffer.slice(8, 8).map(Mapping.Mode.READ)) {
            kernel.run(Range.of(8), buffer);
            assertClean();
            kernel.run(Range.of(9), buffer);
        }
        assertEquals(
                "kernel k writes a[8], which is mapped for reading",
                only(Check.MAPPED).description());
    }

    @Test
    void commandsSetBytesAndCopiesCarryTheirLack() {
        Kernel kernel = kernel(
                "kernel void k(global int *a, global int *out) { if (a[get_global_id(0)]) out[get_global_id(0)] = 1; }");
        Buffer<int[]> partly = context.allocate(ElementType.INT, 4);
        partly.slice(0, 1).fill(1);
        partly.slice(1, 1).write(new int[1]);
        try (Mapping mapping = partly.slice(2, 2).map(Mapping.Mode.OVERWRITE)) {
            mapping.segment().set(JAVA_INT, 0, 1);
        }
        Buffer<int[]> copy = context.buffer(new int[4]);
        context.queue().copy(partly, copy);
        kernel.run(Range.of(3), copy, buffer);
        assertClean();
        kernel.run(Range.of(4), copy, buffer);
        assertEquals(List.of(3L, 0L, 0L), only(Check.UNSET).workItem());
    }

    @Test
    void aMappedBufferMayStageTransfersToAnother() {
        try (Mapping staging = buffer.map(Mapping.Mode.READ_WRITE)) {
            context.queue()
                    .write(context.allocate(ElementType.INT, 64), staging.segment())
                    .await();
        }
        assertClean();
    }

    @Test
    void sharedMemoryMayBeFreedOnlyAfterWaiting() {
        Kernel kernel = kernel("kernel void k(global int *a) { *a = 1; }");
        try (SharedMemory memory = context.allocateShared(4)) {
            context.queue().launch(kernel, Range.of(1), memory).await();
        }
        assertClean();
        UserEvent gate = context.userEvent();
        try (SharedMemory memory = context.allocateShared(4)) {
            context.queue().after(gate).launch(kernel, Range.of(1), memory);
        }
        gate.fail();
        assertEquals(
                "kernel k was enqueued here",
                only(Check.RELEASED).notes().getFirst().description());
    }

    @Test
    void aSourceThatIsNoFileIsTracedToWhereItsProgramWasMade() {
        Program generated = context.build("kernel void k(global int *a) { *a = %s; }".formatted("get_global_id(0)"));
        generated.kernel("k").run(Range.of(2), buffer);
        assertEquals("<source>", only(Check.RACES).location().file());
        ApiFixture.assertContains(only(Check.RACES).notes().getLast().sourceLine(), "Program generated");
    }

    @Test
    void aContextThatIsLeftOpenIsOneLeak() {
        Inspection inspection = Inspection.start(Settings.defaults().checkAll());
        Context leaked = inspection.call(() -> {
            Context.create().close();
            Context forgotten = Context.create();
            forgotten.buffer(new int[1]);
            return forgotten;
        });
        inspection.close();
        leaked.close();
        assertEquals(1, inspection.findings().size());
        Finding leak = inspection.findings().getFirst();
        assertEquals("a context is made here and never released", leak.description());
        assertEquals("Context forgotten = Context.create();", leak.sourceLine().strip());
        assertTrue(leak.isError());
    }

    @Test
    void anInspectionDoesNotWaitForWhatCannotEnd() {
        try (Inspection inspection = Inspection.start(Settings.defaults().checkAll())) {
            Event held = inspection.call(
                    () -> context.queue().after(context.userEvent()).fill(buffer, 1));
            inspection.close();
            assertEquals(Event.Status.QUEUED, held.status());
        }
    }

    record Triple(int x, int y, int z) {}

    @Test
    void aFillOfAnOddElementSizeWritesItsOwnBytesOnly() {
        Kernel kernel = kernel("""
    typedef struct { int x, y, z; } triple;
    kernel void k(global triple *a, global int *out) { if (a[get_global_id(0)].z) out[get_global_id(0)] = 1; }""");
        Buffer<Triple[]> triples = context.allocate(kernel.parameter("a").elementType(Triple.class), 4);
        triples.slice(0, 3).fill(new Triple(1, 2, 3));
        assertEquals(new Triple(1, 2, 3), triples.slice(2, 1).read()[0]);
        kernel.run(Range.of(3), triples, buffer);
        assertClean();
        kernel.run(Range.of(4), triples, buffer);
        assertEquals(List.of(3L, 0L, 0L), only(Check.UNSET).workItem());

        context.newQueue().fill(triples, new Triple(4, 5, 6));
        context.newQueue().fill(triples.slice(1, 1), new Triple(7, 8, 9));
        context.close();
        assertTrue(context.findings().stream().anyMatch(finding -> finding.check() == Check.ORDER));
    }
}
