package dev.cruller.cli;

import static dev.cruller.cli.Editor.await;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Context;
import dev.cruller.Inspection;
import dev.cruller.KernelFaultException;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Settings;
import dev.cruller.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.DataBreakpoint;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.ModulesArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.SetDataBreakpointsArguments;
import org.eclipse.lsp4j.debug.SourceArguments;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DebugAdapterTest extends CommandFixture {
    private static final String KERNELS = """
            int twice(int x) {
                return 2 * x;
            }

            kernel void k(global int *a) {
                int id = get_global_id(0);
                int2 pair = (int2)(id, a[id]);
                printf("at %d\\n", id);
                a[id] = twice(pair.y);
            }

            kernel void other(global int *a, int at) {
                a[at] += 1;
            }

            kernel void endless(int n) {
                for (uint i = 0; n; i++)
                    n = 1;
            }
            """;

    private Map<String, Object> launch(String kernel, String... more) {
        List<String> words = new ArrayList<>(List.of("-k", kernel));
        words.addAll(List.of(more));
        return new HashMap<>(
                Map.of("program", source(KERNELS).getFileName().toString(), "cwd", folder.toString(), "args", words));
    }

    @Test
    void launchesAFileAndStepsBothWays() throws Exception {
        try (Editor editor = Editor.start()) {
            await(editor.adapter.launch(launch("k", "-g", "3", "a=5,6,7")));
            Breakpoint[] set = editor.breakAt(folder.resolve("k.cl"), "9 id == 1", "13", "7 nothing");
            assertEquals(
                    List.of(true, false, false),
                    Arrays.stream(set).map(Breakpoint::isVerified).toList());
            editor.endConfiguration();
            assertEquals("breakpoint in work-item (1, 0, 0) at k:9", editor.stop());
            assertEquals(
                    folder.resolve("k.cl").toRealPath(),
                    Path.of(editor.frames()[0].getSource().getPath()).toRealPath());
            assertEquals("at 0\nat 1\n", editor.heard());

            ScopesArguments top = new ScopesArguments();
            top.setFrameId(editor.frames()[0].getId());
            int locals = await(editor.adapter.scopes(top)).getScopes()[0].getVariablesReference();
            assertEquals(List.of("global int* a = &a[0]", "int id = 1", "int2 pair = (1, 6)"), editor.parts(locals));
            assertEquals(
                    List.of("int [0] = 6", "int [1] = 7"),
                    editor.parts(editor.evaluate("a + 1").getVariablesReference()));
            assertTrue(assertThrows(ExecutionException.class, () -> editor.evaluate("b"))
                    .getMessage()
                    .contains("undeclared identifier 'b'"));

            await(editor.adapter.stepIn(new StepInArguments()));
            assertEquals("step in work-item (1, 0, 0) at twice:2 k:9", editor.stop());
            await(editor.adapter.stepOut(new StepOutArguments()));
            assertEquals("step in work-item (1, 0, 0) at k:9", editor.stop());
            await(editor.adapter.reverseContinue(new ReverseContinueArguments()));
            assertEquals("breakpoint in work-item (1, 0, 0) at k:9", editor.stop());
            await(editor.adapter.stepBack(new StepBackArguments()));
            assertEquals("step in work-item (1, 0, 0) at k:8", editor.stop());
            editor.evaluate("item 2");
            assertEquals("step in work-item (2, 0, 0) at k:8", editor.stop());

            DataBreakpoint watch = new DataBreakpoint();
            watch.setDataId("a[2]");
            SetDataBreakpointsArguments watches = new SetDataBreakpointsArguments();
            watches.setBreakpoints(new DataBreakpoint[] {watch});
            await(editor.adapter.setDataBreakpoints(watches));
            editor.resume();
            assertEquals("data breakpoint in work-item (2, 0, 0) at k:9", editor.stop());
            editor.resume();
            assertEquals(0, editor.next(ExitedEventArguments.class).getExitCode());
            assertEquals("terminated", editor.next(String.class));
        }
    }

    @Test
    void launchesACaptureWhoseSourceIsGoneAndStopsAtItsFinding() throws Exception {
        assertEquals(
                1,
                run(KERNELS, "-k", "other", "-g", "1", "a=0", "at=3", "--capture", folder.toString())
                        .status());
        Files.delete(folder.resolve("k.cl"));
        try (Editor editor = Editor.start()) {
            editor.endConfiguration();
            await(editor.adapter.launch(
                    Map.of("program", folder.resolve("other-1.capture").toString(), "stopOnEntry", true)));
            assertEquals("entry in work-item (0, 0, 0) at other:13", editor.stop());
            SourceArguments text = new SourceArguments();
            text.setSourceReference(editor.frames()[0].getSource().getSourceReference());
            assertEquals(KERNELS.strip(), await(editor.adapter.source(text)).getContent());
            editor.resume();
            assertEquals("exception in work-item (0, 0, 0) at other:13", editor.stop());
            assertTrue(editor.heard().contains("reads a[3]"), editor.heard());
            editor.resume();
            assertEquals(1, editor.next(ExitedEventArguments.class).getExitCode());
        }
    }

    @Test
    void aRunningKernelTakesBreakpointsAndPauses() throws Exception {
        try (Editor editor = Editor.start()) {
            await(editor.adapter.launch(launch("endless", "-g", "1", "n=1")));
            editor.endConfiguration();
            editor.breakAt(folder.resolve("k.cl"), "18");
            assertEquals("breakpoint in work-item (0, 0, 0) at endless:18", editor.stop());
            editor.breakAt(folder.resolve("k.cl"));
            editor.resume();
            await(editor.adapter.pause(new PauseArguments()));
            assertTrue(editor.stop().startsWith("pause in work-item (0, 0, 0) at endless:1"));
            editor.resume();
        }
    }

    @Test
    void aQuestionRightBehindAResumeIsAnswered() throws Exception {
        try (Editor editor = Editor.start()) {
            // Nothing is awaited, so the questions queue up behind a start that has not begun.
            var _ = editor.adapter.launch(launch("endless", "-g", "1", "n=1"));
            var _ = editor.adapter.configurationDone(new ConfigurationDoneArguments());
            for (int round = 0; round < 50; round++) {
                assertEquals(1, await(editor.adapter.threads()).getThreads().length);
                await(editor.adapter.pause(new PauseArguments()));
                assertTrue(editor.stop().contains("in work-item (0, 0, 0) at endless:1"));
                var _ = editor.adapter.continue_(new ContinueArguments());
            }
        }
    }

    @Test
    void aBadConfigurationIsRefusedWithItsCause() throws Exception {
        Path taken = Files.writeString(folder.resolve("notes"), "mine");
        try (Editor editor = Editor.start()) {
            assertRefused("needs \"program\"", editor.adapter.launch(Map.of()));
            assertRefused("\"args\" must be a list", editor.adapter.launch(Map.of("program", "k.cl", "args", "-g 1")));
            assertRefused("--global", editor.adapter.launch(launch("k")));
            assertRefused("no value for a", editor.adapter.launch(launch("k", "-g", "1")));
            assertRefused("does not support", editor.adapter.modules(new ModulesArguments()));
            assertRefused("is no socket", editor.adapter.attach(Map.of("socket", taken.toString())));
        }
        assertEquals("mine", Files.readString(taken));
    }

    private static void assertRefused(String cause, Future<?> answer) {
        String message =
                assertThrows(ExecutionException.class, () -> await(answer)).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void attachesToATestThatIsWaiting() throws Exception {
        Path socket = folder.resolve("s");
        Path file = source(KERNELS);
        int[] values = {5, 6};
        CompletableFuture<Void> test = CompletableFuture.runAsync(() -> {
            try (Inspection inspection =
                    Inspection.start(Settings.defaults().debugger(socket).root(folder))) {
                inspection.call(() -> {
                    try (Context context = Context.create()) {
                        context.onPrintf(_ -> {});
                        Program program = context.build(Source.file(file));
                        program.kernel("other").run(Range.of(1), values, 0);
                        program.kernel("k").run(Range.of(2), values);
                        assertThrows(
                                KernelFaultException.class,
                                () -> program.kernel("other").run(Range.of(1), values, 2));
                        return program.kernel("k").run(Range.of(2), values);
                    }
                });
                inspection.takeFindings();
            }
        });
        try (Editor editor = Editor.start()) {
            await(editor.adapter.attach(Map.of("socket", socket.toString(), "item", List.of(1))));
            assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)));
            editor.breakAt(file, "9");
            editor.endConfiguration();
            assertEquals("breakpoint in work-item (1, 0, 0) at k:9", editor.stop());
            assertEquals("{12, 6}", editor.evaluate("a[0]@2").getResult());
            editor.resume();
            assertEquals("exception in work-item (0, 0, 0) at other:13", editor.stop());
            editor.resume();
            assertEquals("breakpoint in work-item (1, 0, 0) at k:9", editor.stop());
            assertFalse(test.isDone());
        }
        await(test);
        assertArrayEquals(new int[] {24, 24}, values, "each launch has run once");
        assertFalse(Files.exists(socket));
    }

    @Test
    @Tag("slow")
    void theCommandAttachesToAProgramUnderExec() throws Exception {
        Path socket = folder.resolve("s");
        Process adapter =
                cruller("dap").redirectError(ProcessBuilder.Redirect.INHERIT).start();
        List<String> exec =
                new ArrayList<>(List.of("exec", "--debugger", socket.toString(), "--root", folder.toString(), "--"));
        exec.addAll(cruller("run", source(KERNELS).toString(), "-k", "k", "-g", "2", "a=5,6")
                .command());
        Process program =
                cruller(exec.toArray(String[]::new)).redirectErrorStream(true).start();
        try {
            try (Editor editor = new Editor(adapter.getInputStream(), adapter.getOutputStream())) {
                await(editor.adapter.attach(Map.of("socket", socket.toString(), "kernel", "k", "stopOnEntry", true)));
                editor.endConfiguration();
                assertEquals("entry in work-item (0, 0, 0) at k:6", editor.stop());
                editor.resume();
                assertEquals("terminated", editor.next(String.class));
            }
            assertTrue(program.inputReader().lines().anyMatch("a = [10, 12]"::equals));
            assertEquals(0, program.waitFor());
            assertEquals(0, adapter.waitFor());
        } finally {
            program.descendants().forEach(ProcessHandle::destroy);
            program.destroy();
            adapter.destroy();
        }
    }

    private static ProcessBuilder cruller(String... arguments) {
        List<String> command = Result.java(Main.class.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
