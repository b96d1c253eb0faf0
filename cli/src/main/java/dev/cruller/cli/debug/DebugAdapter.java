package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.DebugSession;
import dev.cruller.runtime.debug.Motion;
import dev.cruller.runtime.debug.SourceLine;
import dev.cruller.runtime.debug.value.DebugException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ContinueResponse;
import org.eclipse.lsp4j.debug.DataBreakpoint;
import org.eclipse.lsp4j.debug.DataBreakpointAccessType;
import org.eclipse.lsp4j.debug.DataBreakpointInfoArguments;
import org.eclipse.lsp4j.debug.DataBreakpointInfoResponse;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateArgumentsContext;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.Scope;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetDataBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetDataBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SourceArguments;
import org.eclipse.lsp4j.debug.SourceResponse;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.debug.DebugLauncher;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Answers an editor's requests in the Debug Adapter Protocol. A frame's id is its level and one. */
public final class DebugAdapter implements IDebugProtocolServer {
    /** What the editor's own console takes beside expressions. */
    private static final String CONSOLE_COMMANDS = "(item|group|explain(/all)?)\\s+[\\w(*&].*";

    private final SessionOpener opener;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("cruller-adapter").daemon().factory());
    private final EditorSources sources = new EditorSources();
    private final CompletableFuture<Boolean> left = new CompletableFuture<>();
    private final Launcher<IDebugProtocolClient> launcher;
    private final DebugTarget target;

    /** What the request that is being read asks for once it has been answered. */
    private final List<Runnable> afterAnswer = new ArrayList<>();

    /** What the editor adds to a line's number. */
    private int lineShift;

    private DebugAdapter(SessionOpener opener, InputStream in, OutputStream out) {
        this.opener = opener;
        ExecutorService reader = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("cruller-editor").daemon().factory());
        launcher = new DebugLauncher.Builder<IDebugProtocolClient>()
                .setLocalService(this)
                .setRemoteInterface(IDebugProtocolClient.class)
                .setInput(in)
                .setOutput(out)
                .setExecutorService(reader)
                .wrapMessages(this::inOrder)
                .setExceptionHandler(DebugAdapter::refusal)
                .create();
        target = new DebugTarget(launcher.getRemoteProxy(), worker);
    }

    /** Serves one editor until it disconnects or its stream ends. */
    public static void serve(SessionOpener opener, InputStream in, OutputStream out) {
        DebugAdapter adapter = new DebugAdapter(opener, in, out);
        Future<Void> listening = adapter.launcher.startListening();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                listening.get();
            } catch (InterruptedException | ExecutionException _) {
                // The editor has gone in any case.
            }
            adapter.left.complete(true);
        });
        Thread cleanUp = new Thread(adapter.target::close);
        Runtime.getRuntime().addShutdownHook(cleanUp);
        adapter.left.join();
        adapter.target.close();
    }

    private static ResponseError refusal(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException && thrown.getCause() instanceof Throwable inner ? inner : thrown;
        String message =
                switch (cause) {
                    case DebugException _, InvalidPathException _ -> String.valueOf(cause.getMessage());
                    case UnsupportedOperationException _ -> "Cruller does not support this request";
                    default -> cause.toString();
                };
        return new ResponseError(ResponseErrorCode.RequestFailed, message, null);
    }

    /** Editors expect the answer to a step before the stop that it leads to. */
    private MessageConsumer inOrder(MessageConsumer consumer) {
        return message -> {
            consumer.consume(message);
            if (message instanceof RequestMessage request) {
                afterAnswer.forEach(action -> worker.execute(() -> survive(action)));
                afterAnswer.clear();
                if (request.getMethod().equals("disconnect")) {
                    left.complete(true);
                }
            }
        };
    }

    /** There is no request left to fail, and the editor must not wait for a stop that never comes. */
    private void survive(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            target.tell("cruller: " + (e instanceof DebugException ? e.getMessage() : e));
            launcher.getRemoteProxy().terminated(new TerminatedEventArguments());
        }
    }

    private CompletableFuture<Void> perform(Runnable work) {
        return CompletableFuture.allOf(target.ask(() -> {
            work.run();
            return true;
        }));
    }

    private CompletableFuture<Void> then(Runnable action) {
        afterAnswer.add(action);
        return CompletableFuture.allOf();
    }

    @Override
    public CompletableFuture<Capabilities> initialize(InitializeRequestArguments editor) {
        lineShift = Boolean.FALSE.equals(editor.getLinesStartAt1()) ? -1 : 0;
        Capabilities can = new Capabilities();
        can.setSupportsConfigurationDoneRequest(true);
        can.setSupportsConditionalBreakpoints(true);
        can.setSupportsFunctionBreakpoints(true);
        can.setSupportsDataBreakpoints(true);
        can.setSupportsEvaluateForHovers(true);
        can.setSupportsValueFormattingOptions(true);
        can.setSupportsStepBack(true);
        afterAnswer.add(launcher.getRemoteProxy()::initialized);
        return CompletableFuture.completedFuture(can);
    }

    @Override
    public CompletableFuture<Void> launch(Map<String, Object> arguments) {
        afterAnswer.add(() -> target.startIfReady(false));
        Configuration given = new Configuration(arguments);
        return perform(() -> target.launch(opener, given.words(), given.request()));
    }

    @Override
    public CompletableFuture<Void> attach(Map<String, Object> arguments) {
        afterAnswer.add(() -> target.startIfReady(false));
        Configuration given = new Configuration(arguments);
        return perform(() -> target.attach(given.path("socket"), given.request()));
    }

    @Override
    public CompletableFuture<Void> configurationDone(ConfigurationDoneArguments arguments) {
        return then(() -> target.startIfReady(true));
    }

    @Override
    public CompletableFuture<Void> disconnect(DisconnectArguments arguments) {
        target.close();
        return CompletableFuture.allOf();
    }

    // Breakpoints.

    @Override
    public CompletableFuture<SetBreakpointsResponse> setBreakpoints(SetBreakpointsArguments arguments) {
        return target.ask(() -> {
            String file = sources.nameOf(arguments.getSource());
            target.breakpoints().clear(file, target.sessionIfAny());
            SetBreakpointsResponse response = new SetBreakpointsResponse();
            response.setBreakpoints(Stream.ofNullable(arguments.getBreakpoints())
                    .flatMap(Stream::of)
                    .map(wish -> target.breakpoints()
                            .add(
                                    file,
                                    session -> session.lineAt(file, wish.getLine() - lineShift),
                                    lineShift,
                                    wish.getCondition(),
                                    target.sessionIfAny()))
                    .toArray(Breakpoint[]::new));
            return response;
        });
    }

    @Override
    public CompletableFuture<SetFunctionBreakpointsResponse> setFunctionBreakpoints(
            SetFunctionBreakpointsArguments arguments) {
        return target.ask(() -> {
            target.breakpoints().clear("", target.sessionIfAny());
            SetFunctionBreakpointsResponse response = new SetFunctionBreakpointsResponse();
            response.setBreakpoints(Stream.of(arguments.getBreakpoints())
                    .map(wish -> target.breakpoints()
                            .add(
                                    "",
                                    session -> session.firstLineOf(wish.getName()),
                                    lineShift,
                                    wish.getCondition(),
                                    target.sessionIfAny()))
                    .toArray(Breakpoint[]::new));
            return response;
        });
    }

    /** A finding always stops the launch, so there is nothing to choose. */
    @Override
    public CompletableFuture<SetExceptionBreakpointsResponse> setExceptionBreakpoints(
            SetExceptionBreakpointsArguments arguments) {
        return CompletableFuture.completedFuture(new SetExceptionBreakpointsResponse());
    }

    @Override
    public CompletableFuture<DataBreakpointInfoResponse> dataBreakpointInfo(DataBreakpointInfoArguments arguments) {
        return target.ask(() -> {
            DataBreakpointInfoResponse response = new DataBreakpointInfoResponse();
            String expression = target.variables()
                    .expressionFor(
                            Objects.requireNonNullElse(arguments.getVariablesReference(), 0), arguments.getName());
            response.setDataId(expression);
            response.setDescription(expression);
            response.setAccessTypes(new DataBreakpointAccessType[] {DataBreakpointAccessType.WRITE});
            return response;
        });
    }

    @Override
    public CompletableFuture<SetDataBreakpointsResponse> setDataBreakpoints(SetDataBreakpointsArguments arguments) {
        return target.ask(() -> {
            SetDataBreakpointsResponse response = new SetDataBreakpointsResponse();
            List<String> expressions = Stream.of(arguments.getBreakpoints())
                    .map(DataBreakpoint::getDataId)
                    .toList();
            response.setBreakpoints(
                    expressions.isEmpty() && target.sessionIfAny() == null
                            ? new Breakpoint[0]
                            : target.breakpoints().watch(expressions, target.session()));
            return response;
        });
    }

    // Moving.

    @Override
    public CompletableFuture<ContinueResponse> continue_(ContinueArguments arguments) {
        return then(() -> target.move(Motion.CONTINUE, false)).thenApply(_ -> new ContinueResponse());
    }

    @Override
    public CompletableFuture<Void> next(NextArguments arguments) {
        return then(() -> target.move(Motion.NEXT, false));
    }

    @Override
    public CompletableFuture<Void> stepIn(StepInArguments arguments) {
        return then(() -> target.move(Motion.STEP, false));
    }

    @Override
    public CompletableFuture<Void> stepOut(StepOutArguments arguments) {
        return then(() -> target.move(Motion.FINISH, false));
    }

    @Override
    public CompletableFuture<Void> stepBack(StepBackArguments arguments) {
        return then(() -> target.move(Motion.NEXT, true));
    }

    @Override
    public CompletableFuture<Void> reverseContinue(ReverseContinueArguments arguments) {
        return then(() -> target.move(Motion.CONTINUE, true));
    }

    @Override
    public CompletableFuture<Void> pause(PauseArguments arguments) {
        target.pause();
        return CompletableFuture.allOf();
    }

    // Looking.

    @Override
    public CompletableFuture<ThreadsResponse> threads() {
        return target.ask(() -> {
            var thread = new org.eclipse.lsp4j.debug.Thread();
            thread.setId(DebugTarget.THREAD);
            thread.setName(
                    target.sessionIfAny() instanceof DebugSession session
                                    && session.item() instanceof DebugSession.Ids item
                            ? "work-item " + item.global()
                            : "kernel");
            ThreadsResponse response = new ThreadsResponse();
            response.setThreads(new org.eclipse.lsp4j.debug.Thread[] {thread});
            return response;
        });
    }

    @Override
    public CompletableFuture<StackTraceResponse> stackTrace(StackTraceArguments arguments) {
        return target.ask(() -> {
            List<SourceLine> lines = target.session().backtrace();
            StackTraceResponse response = new StackTraceResponse();
            response.setTotalFrames(lines.size());
            response.setStackFrames(IntStream.range(
                            Math.max(0, Objects.requireNonNullElse(arguments.getStartFrame(), 0)), lines.size())
                    .limit(arguments.getLevels() instanceof Integer most && most > 0 ? most : lines.size())
                    .mapToObj(level -> frame(level, lines.get(level)))
                    .toArray(StackFrame[]::new));
            return response;
        });
    }

    private StackFrame frame(int level, SourceLine line) {
        StackFrame frame = new StackFrame();
        frame.setId(level + 1);
        frame.setName(line.function());
        if (line.number() > 0) {
            frame.setSource(sources.of(line.file(), target.session().root()));
            frame.setLine(line.number() + lineShift);
            frame.setColumn(1);
        }
        return frame;
    }

    @Override
    public CompletableFuture<SourceResponse> source(SourceArguments arguments) {
        return target.ask(() -> {
            SourceResponse response = new SourceResponse();
            response.setContent(String.join(
                    "\n", sources.text(arguments.getSourceReference()).lines()));
            return response;
        });
    }

    @Override
    public CompletableFuture<ScopesResponse> scopes(ScopesArguments arguments) {
        return target.ask(() -> {
            ScopesResponse response = new ScopesResponse();
            response.setScopes(new Scope[] {
                target.variables().scope("Locals", target.session().locals(arguments.getFrameId() - 1)),
                target.variables().scope("Kernel arguments", target.session().arguments())
            });
            return response;
        });
    }

    @Override
    public CompletableFuture<VariablesResponse> variables(VariablesArguments arguments) {
        return target.ask(() -> {
            VariablesResponse response = new VariablesResponse();
            response.setVariables(target.variables().partsOf(arguments));
            return response;
        });
    }

    @Override
    public CompletableFuture<EvaluateResponse> evaluate(EvaluateArguments arguments) {
        String text = arguments.getExpression().strip();
        int level = Math.max(0, Objects.requireNonNullElse(arguments.getFrameId(), 0) - 1);
        EvaluateResponse response = new EvaluateResponse();
        if (EvaluateArgumentsContext.REPL.equals(arguments.getContext()) && text.matches(CONSOLE_COMMANDS)) {
            // These play the launch anew, so all that the editor has unfolded is stale.
            afterAnswer.add(target::refresh);
            return target.ask(() -> {
                StringWriter said = new StringWriter();
                ConsoleCommand _ = new DebugConsole(target.session(), new PrintWriter(said)).execute(text, level);
                response.setResult(said.toString().stripTrailing());
                return response;
            });
        }
        return target.ask(() -> {
            Variable value = target.variables()
                    .of(text, target.session().evaluate(text, level), EditorVariables.isHex(arguments.getFormat()));
            response.setResult(value.getValue());
            response.setType(value.getType());
            response.setVariablesReference(value.getVariablesReference());
            response.setIndexedVariables(value.getIndexedVariables());
            return response;
        });
    }
}
