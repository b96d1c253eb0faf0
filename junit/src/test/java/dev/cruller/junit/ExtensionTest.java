package dev.cruller.junit;

import static dev.cruller.junit.BufferAssertions.assertBufferEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.fail;

import dev.cruller.Buffer;
import dev.cruller.Check;
import dev.cruller.Context;
import dev.cruller.Finding;
import dev.cruller.Inspection;
import dev.cruller.Kernel;
import dev.cruller.KernelFaultException;
import dev.cruller.OpenClException;
import dev.cruller.Program;
import dev.cruller.Queue;
import dev.cruller.Range;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ExtensionTest {
    private static void clash(Context context) {
        Buffer<int[]> buffer = context.buffer(new int[4]);
        context.newQueue().fill(buffer, 1);
        context.newQueue().fill(buffer, 2);
    }

    @Disabled(Outcomes.SAMPLE)
    @CrullerTest(value = "steps.cl", options = "-DSTEP=3")
    static class Injected {
        static Context given;

        @Test
        void getsWhatItAsksFor(Context context, Queue queue, Program program, Kernel add) {
            given = context;
            Buffer<int[]> buffer = context.buffer(new int[] {1, 2});
            queue.launch(add, Range.of(2), buffer);
            program.kernel("add").run(Range.of(1), buffer);
            assertBufferEquals(new int[] {7, 5}, buffer);
        }

        @Test
        void leavesItsBuffer(Kernel add) {
            add.run(Range.of(3), new int[2]);
        }

        @Test
        void expectsItsFinding(Context context, Inspection inspection) {
            clash(context);
            inspection.await();
            assertEquals(
                    List.of(Check.ORDER),
                    inspection.takeFindings().stream().map(Finding::check).toList());
        }

        @Test
        void neverWaits(Context context) {
            clash(context);
        }

        @Test
        @CrullerTest(check = "all,-order")
        void turnsTheCheckOff(Context context) {
            clash(context);
        }

        @Test
        void leaksItsOwnContext() {
            Context.create().buffer(new int[1]);
        }

        @Test
        void failsByItself(Kernel add) {
            fail("its own words");
        }

        @Test
        void namesNoKernel(Kernel subtract) {}

        @Test
        @CrullerTest("absent.cl")
        void namesNoSource(Program program) {}

        @TestFactory
        Stream<DynamicTest> makesTests() {
            return Stream.of(
                    DynamicTest.dynamicTest("tidy", () -> Context.create().close()),
                    DynamicTest.dynamicTest("untidy", Context::create));
        }

        @Nested
        class Inner {
            @Test
            void inherits(Kernel add) {
                assertEquals("add", add.name());
            }
        }
    }

    @Test
    void aTestFailsOnItsOwnErrorsAndLeaks() {
        Outcomes outcomes = Outcomes.of(Injected.class);
        outcomes.assertFailed(
                12,
                "leavesItsBuffer",
                "neverWaits",
                "leaksItsOwnContext",
                "failsByItself",
                "namesNoKernel",
                "namesNoSource",
                "untidy");
        Throwable fault = outcomes.failure(
                "leavesItsBuffer",
                "src/test/resources/dev/cruller/junit/steps.cl:2:",
                "kernel add, work-item (2, 0, 0)",
                "a[get_global_id(0)] += STEP;");
        assertInstanceOf(KernelFaultException.class, fault.getCause());
        assertEquals(0, fault.getSuppressed().length, "it is told once");
        outcomes.failure("neverWaits", "[order]", "fill(buffer, 2);", "fill(buffer, 1);");
        outcomes.failure(
                "leaksItsOwnContext", "ExtensionTest.java:", "Context.create().buffer(new int[1]);", "[leaks]");
        assertEquals("its own words", outcomes.failure("failsByItself").getMessage());
        outcomes.failure("namesNoKernel", "[add, spin], and none is called subtract");
        outcomes.failure("namesNoSource", "absent.cl is neither a resource");
        assertThrows(IllegalStateException.class, () -> Injected.given.buffer(new int[1]));
    }

    /** All three are in the middle of their work at the same time. */
    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class Parallel {
        static final CyclicBarrier TOGETHER = new CyclicBarrier(3);
        static Context shared;

        @BeforeAll
        static void share(Context context) {
            shared = context;
        }

        static void alongside(Runnable work) throws Exception {
            TOGETHER.await(60, TimeUnit.SECONDS);
            work.run();
            TOGETHER.await(60, TimeUnit.SECONDS);
        }

        @Test
        void clashesInTheSharedContext() throws Exception {
            alongside(() -> clash(shared));
        }

        @Test
        void leaks() throws Exception {
            alongside(Context::create);
        }

        @Test
        void isInnocent() throws Exception {
            try (Context own = Context.create()) {
                alongside(() -> List.of(own, shared)
                        .forEach(context -> context.buffer(new int[4]).fill(1)));
            }
        }
    }

    @Test
    void parallelTestsGetOnlyTheirOwnFindings() {
        String prefix = "junit.jupiter.execution.parallel.";
        Outcomes outcomes = Outcomes.of(
                Parallel.class,
                Map.of(
                        prefix + "enabled",
                        "true",
                        prefix + "mode.default",
                        "concurrent",
                        prefix + "config.strategy",
                        "fixed",
                        prefix + "config.fixed.parallelism",
                        "4"));
        outcomes.assertFailed(3, "clashesInTheSharedContext", "leaks");
        assertFalse(outcomes.failure("leaks", "[leaks]").getMessage().contains("[order]"));
        assertFalse(outcomes.failure("clashesInTheSharedContext", "[order]")
                .getMessage()
                .contains("[leaks]"));
    }

    /** Each kernel would run for ever. */
    @Disabled(Outcomes.SAMPLE)
    @CrullerTest(value = "steps.cl", options = "-DSTEP=1")
    @Timeout(value = 300, unit = TimeUnit.MILLISECONDS)
    static class Endless {
        @AfterEach
        void waitsForTheQueue(Queue queue) {
            try {
                queue.finish();
            } catch (OpenClException _) {
                // The kernel was cancelled.
            }
        }

        @Test
        void waits(Kernel spin) {
            spin.run(Range.of(1), new int[1]);
        }

        @Test
        @Timeout(value = 300, unit = TimeUnit.MILLISECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
        void waitsOnAnotherThread(Kernel spin) {
            spin.run(Range.of(1), new int[1]);
        }

        @Test
        void returns(Context context, Kernel spin) {
            context.queue().launch(spin, Range.of(1), context.buffer(new int[1]));
        }

        @Test
        void sleeps(Context context, Kernel spin) throws InterruptedException {
            returns(context, spin);
            new CountDownLatch(1).await();
        }
    }

    @Test
    void aTimeoutStopsTheKernel() {
        String[] names = {"waits", "waitsOnAnotherThread", "returns", "sleeps"};
        Outcomes outcomes = Outcomes.of(Endless.class);
        outcomes.assertFailed(names.length, names);
        for (String name : names) {
            assertInstanceOf(TimeoutException.class, outcomes.failure(name));
        }
    }
}
