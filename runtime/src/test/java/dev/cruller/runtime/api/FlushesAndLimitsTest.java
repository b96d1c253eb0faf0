package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_ADDRESS_NONE;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_EVENT_COMMAND_EXECUTION_STATUS;
import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_FILTER_NEAREST;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_QUEUED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks {@code flush} and {@code limits}. */
class FlushesAndLimitsTest extends CheckedRig {

    private static long status(ClEvent event) {
        return Rig.number(Events.info(event, CL_EVENT_COMMAND_EXECUTION_STATUS));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWaitAcrossQueuesNeedsAFlush(boolean finishes) {
        ClQueue other = rig.queue(0);
        Queues.enqueue(other, Queues.marker(other), false, List.of(start(launch(SEVENS, filled(0)))));
        ClEvent last = Queues.enqueue(other, Queues.marker(other), false, Rig.NOW);
        if (finishes) {
            Queues.finish(other);
        } else {
            last.await();
        }
        assertOnly(Check.FLUSH, "needs a command of another queue that was never flushed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"flush", "finish", "blocking", "release", "both events"})
    void theFlushMayBeImpliedAndComeLast(String way) {
        ClQueue other = rig.queue(0);
        ClEvent first = start(Queues.marker(queue));
        ClEvent second = Queues.enqueue(other, Queues.marker(other), false, List.of(first));
        switch (way) {
            case "flush" -> Queues.flush(queue);
            case "finish" -> Queues.finish(queue);
            case "blocking" -> rig.read(filled(0));
            case "release" -> queue.release();
            default -> Events.await(List.of(second, first));
        }
        second.await();
        assertClean();
    }

    @Test
    void aCommandStaysQueuedUntilItIsFlushed() {
        ClEvent event = unseen(start(Queues.marker(queue)));
        assertEquals(CL_QUEUED, status(event));
        Queues.flush(queue);
        assertEquals(CL_COMPLETE, status(event));
        assertClean();
    }

    @Test
    void aHostThatPollsWithoutAFlushIsToldAndGoesOn() {
        ClEvent event = start(Queues.marker(queue));
        while (status(event) != CL_COMPLETE) {
            Thread.onSpinWait();
        }
        assertOnly(Check.FLUSH, "keeps asking for the status of a marker");
    }

    @Test
    void aHostThatPollsBetweenEnqueuesIsNotWaiting() {
        ClEvent event = start(Queues.marker(queue));
        while (status(event) != CL_COMPLETE) {
            start(Queues.marker(queue)).release();
        }
        assertClean();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallbackNeedsAFlush(boolean flushes) {
        CompletableFuture<Integer> called = new CompletableFuture<>();
        Events.addCallback(unseen(start(Queues.marker(queue))), CL_COMPLETE, called::complete);
        assertFalse(called.isDone());
        if (flushes) {
            Queues.flush(queue);
        }
        assertEquals(CL_COMPLETE, called.join());
        Queues.finish(queue);
        if (flushes) {
            assertClean();
        } else {
            assertOnly(Check.FLUSH, "waits for a callback of a marker");
        }
    }

    @Test
    void aLaunchPastALimitRunsAndIsReported() {
        List<String> constants =
                IntStream.range(0, 17).mapToObj(i -> "constant int *c" + i).toList();
        List<String> samplers =
                IntStream.range(0, 17).mapToObj(i -> "sampler_t s" + i).toList();
        List<String> pipes =
                IntStream.range(0, 17).mapToObj(i -> "read_only pipe int p" + i).toList();
        repeated(constants, filled(0));
        repeated(samplers, Samplers.create(rig.context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST));
        repeated(pipes, Pipes.create(rig.context, 0, 4, 1, Rig.NO_PROPERTIES));
        await(launch("kernel void k(constant int *a) {}", rig.buffer(0, 4 << 20)));
        await(launch("kernel void k(constant int *a) {}", rig.buffer(0, (4 << 20) + 1)));
        rig.launch(rig.kernel("global char big[(1 << 20) + 1]; kernel void k() { big[0] = 1; }"), 1);
        rig.launch(
                rig.kernel("kernel void k(global int *a) { char own[1 << 20]; own[*a] = 1; *a = own[0]; }", filled(0)),
                1);
        ClKernel large = rig.kernel("typedef struct { char bytes[1025]; } blob; kernel void k(blob b) {}");
        Rig.setValue(large, 0, MemorySegment.ofArray(new byte[1025]));
        rig.launch(large, 1);
        rig.launch(rig.kernel("kernel void k() { printf(\"%1000d\", 1); }"), 17_000)
                .await();
        List<String> found = rig.context.observer().findings().stream()
                .map(Finding::description)
                .toList();
        List<String> expected = List.of(
                "17 constant buffers",
                "17 samplers",
                "17 pipes",
                "4194305 bytes of constant memory",
                "1048577 bytes in one global variable",
                "bytes of private memory",
                "1025 bytes of arguments",
                "for printf, and the device has 16777216");
        assertEquals(
                expected,
                expected.stream()
                        .filter(words -> found.stream().anyMatch(text -> text.contains(words)))
                        .toList());
        assertEquals(expected.size(), found.size(), found::toString);
    }

    @Test
    void aRequiredSubGroupSizeMustBeOneThatTheDeviceLists() {
        String source = "__attribute__((intel_reqd_sub_group_size(%d))) kernel void k() {}";
        for (int impossible : new int[] {7, 128}) {
            Rig.refused(CL_OUT_OF_RESOURCES, () -> launch(source.formatted(impossible)));
        }
        await(launch(source.formatted(32)));
        assertClean();
        await(launch(source.formatted(64)));
        assertOnly(Check.LIMITS, "requires sub-groups of 64, and the device has those of [4, 8, 16, 32]");
    }

    private void repeated(List<String> parameters, ClObject argument) {
        await(launch(
                "kernel void k(" + String.join(", ", parameters) + ") {}",
                Collections.nCopies(parameters.size(), argument).toArray(ClObject[]::new)));
    }
}
