package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Timeout;

/** A context with all checks on that is used as a C host would, with short ways to enqueue and to look at findings. */
@Timeout(120)
abstract class CheckedRig {
    static final String INCREMENT = "kernel void k(global int *a) { a[get_global_id(0)]++; }";
    static final String SEVENS = "kernel void k(global int *a) { a[get_global_id(0)] = 7; }";

    final Rig rig;
    final ClQueue queue;

    CheckedRig() {
        this("off");
    }

    /** With a schedule, no command runs before the host waits. */
    CheckedRig(String schedule) {
        rig = new Rig("check", "all,-leaks", "schedule", schedule);
        queue = rig.queue;
    }

    /** Native memory with sixteen copies of a value. */
    static MemorySegment ints(int value) {
        int[] values = new int[16];
        Arrays.fill(values, value);
        return Arena.ofAuto().allocateFrom(JAVA_INT, values);
    }

    static int at(MemorySegment ints, int index) {
        return ints.getAtIndex(JAVA_INT, index);
    }

    final ClBuffer over(MemorySegment host) {
        return Buffers.create(rig.context, Rig.NO_PROPERTIES, CL_MEM_USE_HOST_PTR, host.byteSize(), host);
    }

    final ClBuffer filled(int value) {
        return rig.ints(ints(value).toArray(JAVA_INT));
    }

    final ClEvent start(Command command, ClEvent... waits) {
        return Queues.enqueue(queue, command, false, List.of(waits));
    }

    final void await(Command command) {
        Queues.enqueue(queue, command, true, Rig.NOW);
    }

    /** Lets a command end in a way that the host does not learn of. */
    static ClEvent unseen(ClEvent event) {
        event.settle();
        return event;
    }

    final Command launch(String source, ClObject... arguments) {
        return launch(rig.kernel(source, arguments));
    }

    final Command launch(ClKernel kernel) {
        return Launches.ndRange(queue, kernel, 1, null, Rig.list(16), null);
    }

    final MemorySegment map(ClMemory buffer, long flags) {
        return rig.mapped(BufferCommands.map(queue, buffer, flags, 0, buffer.size()))
                .view();
    }

    final Command unmap(ClMemory memory, MemorySegment view) {
        return MemoryObjects.unmap(queue, memory, view.address());
    }

    final Command read(ClMemory buffer, MemorySegment host) {
        return BufferCommands.read(queue, buffer, 0, host.byteSize(), host);
    }

    final Command write(ClMemory buffer, MemorySegment host) {
        return BufferCommands.write(queue, buffer, 0, host.byteSize(), host);
    }

    final void assertClean() {
        assertEquals(List.of(), rig.context.observer().findings());
    }

    final void assertOnly(Check check, String words) {
        List<Finding> findings = rig.context.observer().findings();
        assertEquals(List.of(check), findings.stream().map(Finding::check).toList(), findings::toString);
        assertTrue(findings.getFirst().description().contains(words), findings::toString);
    }
}
