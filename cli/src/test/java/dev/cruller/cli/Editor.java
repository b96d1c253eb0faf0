package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.cruller.cli.debug.DebugAdapter;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateArgumentsContext;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Launcher;

/** Drives an adapter through Eclipse's client of the protocol, which IntelliJ's plug-in uses too. */
public final class Editor implements IDebugProtocolClient, AutoCloseable {
    private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();
    private final StringWriter output = new StringWriter();
    private final ExecutorService reader =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    final IDebugProtocolServer adapter;

    Editor(InputStream in, OutputStream out) throws Exception {
        Launcher<IDebugProtocolServer> launcher =
                DSPLauncher.createClientLauncher(this, in, out, reader, consumer -> consumer);
        var _ = launcher.startListening();
        adapter = launcher.getRemoteProxy();
        InitializeRequestArguments hello = new InitializeRequestArguments();
        hello.setAdapterID("cruller");
        assertEquals(true, await(adapter.initialize(hello)).getSupportsStepBack());
        assertEquals("initialized", next(String.class));
    }

    /** With an adapter in this process. */
    static Editor start() throws Exception {
        Pipe requests = Pipe.open();
        Pipe answers = Pipe.open();
        Thread.ofPlatform()
                .daemon()
                .start(() -> DebugAdapter.serve(
                        DebugCommand::open,
                        Channels.newInputStream(requests.source()),
                        Channels.newOutputStream(answers.sink())));
        return new Editor(Channels.newInputStream(answers.source()), Channels.newOutputStream(requests.sink()));
    }

    static <T> T await(Future<T> answer) throws Exception {
        return answer.get(2, TimeUnit.MINUTES);
    }

    @Override
    public void initialized() {
        events.add("initialized");
    }

    @Override
    public void stopped(StoppedEventArguments event) {
        events.add(event);
    }

    @Override
    public void exited(ExitedEventArguments event) {
        events.add(event);
    }

    @Override
    public void terminated(TerminatedEventArguments event) {
        events.add("terminated");
    }

    @Override
    public void output(OutputEventArguments event) {
        output.append(event.getOutput());
    }

    String heard() {
        return output.toString();
    }

    <T> T next(Class<T> type) throws InterruptedException {
        return assertInstanceOf(type, events.poll(2, TimeUnit.MINUTES), this::heard);
    }

    /** Waits for a stop, and gives its reason, its work-item and its lines. */
    String stop() throws Exception {
        String reason = next(StoppedEventArguments.class).getReason();
        return reason + " in " + await(adapter.threads()).getThreads()[0].getName() + " at "
                + Stream.of(frames())
                        .map(frame -> frame.getName() + ":" + frame.getLine())
                        .collect(Collectors.joining(" "));
    }

    StackFrame[] frames() throws Exception {
        return await(adapter.stackTrace(new StackTraceArguments())).getStackFrames();
    }

    /** Each is a line, and perhaps a condition after a space. */
    Breakpoint[] breakAt(Path file, String... lines) throws Exception {
        SetBreakpointsArguments arguments = new SetBreakpointsArguments();
        arguments.setSource(new Source());
        arguments.getSource().setPath(file.toString());
        arguments.setBreakpoints(Stream.of(lines)
                .map(line -> {
                    String[] parts = line.split(" ", 2);
                    SourceBreakpoint breakpoint = new SourceBreakpoint();
                    breakpoint.setLine(Integer.parseInt(parts[0]));
                    breakpoint.setCondition(parts.length > 1 ? parts[1] : null);
                    return breakpoint;
                })
                .toArray(SourceBreakpoint[]::new));
        return await(adapter.setBreakpoints(arguments)).getBreakpoints();
    }

    void endConfiguration() throws Exception {
        await(adapter.configurationDone(new ConfigurationDoneArguments()));
    }

    void resume() throws Exception {
        await(adapter.continue_(new ContinueArguments()));
    }

    EvaluateResponse evaluate(String expression) throws Exception {
        EvaluateArguments arguments = new EvaluateArguments();
        arguments.setExpression(expression);
        arguments.setContext(EvaluateArgumentsContext.REPL);
        return await(adapter.evaluate(arguments));
    }

    List<String> parts(int reference) throws Exception {
        VariablesArguments arguments = new VariablesArguments();
        arguments.setVariablesReference(reference);
        return Stream.of(await(adapter.variables(arguments)).getVariables())
                .map(part -> part.getType() + " " + part.getName() + " = " + part.getValue())
                .toList();
    }

    @Override
    public void close() {
        adapter.disconnect(new DisconnectArguments())
                .orTimeout(2, TimeUnit.MINUTES)
                .join();
        reader.shutdown();
    }
}
