package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.DebugSession;
import dev.cruller.runtime.debug.LaunchInbox;
import dev.cruller.runtime.debug.Motion;
import dev.cruller.runtime.debug.Pause;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.settings.Setting;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.BreakpointEventArguments;
import org.eclipse.lsp4j.debug.BreakpointEventArgumentsReason;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArgumentsReason;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.jspecify.annotations.Nullable;

/**
 * What an editor is debugging: one launch, or the launches of an attached program in turn. It moves them and tells the
 * editor where they stop. All of it runs on one worker thread, but for {@link #pause}, {@link #ask} and {@link #close}.
 */
final class DebugTarget implements AutoCloseable {
    /** The work-item that is being looked at is the one thread. */
    static final int THREAD = 1;

    private final IDebugProtocolClient editor;
    private final ExecutorService worker;
    private final EditorBreakpoints breakpoints = new EditorBreakpoints();
    private final EditorVariables variables = new EditorVariables();

    /** The kernels of an attached program that have no breakpoint. */
    private final Set<String> passedOver = new HashSet<>();

    private final Set<Long> processes = new HashSet<>();
    private final Semaphore mayAccept = new Semaphore(0);
    private volatile @Nullable DebugSession session;
    private volatile @Nullable LaunchInbox inbox;
    private volatile LaunchInbox.@Nullable Offer offer;
    private volatile boolean wantsPause;
    private volatile boolean hasMadeWay;

    /** Guards the next two, so that either a question sees the launch run, or the launch sees the question wait. */
    private final Object turn = new Object();

    private boolean isContinuing;
    private int questionsWaiting;

    private @Nullable Request request;
    private boolean isConfigured;

    /**
     * What launching and attaching both take.
     *
     * @param kernel the only one to take from an attached program, or empty
     */
    record Request(String kernel, List<Long> item, boolean stopsOnEntry) {}

    DebugTarget(IDebugProtocolClient editor, ExecutorService worker) {
        this.editor = editor;
        this.worker = worker;
    }

    EditorVariables variables() {
        return variables;
    }

    EditorBreakpoints breakpoints() {
        passedOver.clear();
        return breakpoints;
    }

    @Nullable
    DebugSession sessionIfAny() {
        return session;
    }

    DebugSession session() {
        if (session instanceof DebugSession open) {
            return open;
        }
        throw new DebugException("no kernel is being debugged now");
    }

    void launch(SessionOpener opener, List<String> words, Request asked) {
        requireUnused();
        boolean _ = adopt(opener.open(words, this::printed), asked);
        request = asked;
    }

    void attach(Path socket, Request asked) {
        requireUnused();
        LaunchInbox opened = LaunchInbox.at(socket);
        inbox = opened;
        request = asked;
        tell("Waiting for a program that has the setting debugger=" + socket.toAbsolutePath());
        Thread.ofPlatform().name("cruller-inbox").daemon().start(() -> {
            for (mayAccept.acquireUninterruptibly();
                    opened.next() instanceof LaunchInbox.Offer next;
                    mayAccept.acquireUninterruptibly()) {
                offer = next;
                worker.execute(() -> consider(next, asked));
            }
        });
    }

    private void requireUnused() {
        if (request != null) {
            throw new DebugException("this adapter has launched or attached already");
        }
    }

    /** Says whether any breakpoint is in its kernel. */
    private boolean adopt(DebugSession opened, Request asked) {
        session = opened;
        if (opened.caveat() instanceof String caveat) {
            tell(caveat);
        }
        try {
            Pause _ = opened.follow(asked.item());
        } catch (DebugException e) {
            // Another of an attached program's launches may have that work-item.
            tell("In kernel " + opened.kernel().function() + ", " + e.getMessage());
        }
        List<Breakpoint> taken = breakpoints.setIn(opened);
        for (Breakpoint breakpoint : taken) {
            BreakpointEventArguments event = new BreakpointEventArguments();
            event.setReason(BreakpointEventArgumentsReason.CHANGED);
            event.setBreakpoint(breakpoint);
            editor.breakpoint(event);
        }
        return !taken.isEmpty();
    }

    /** Editors differ in whether they end their configuration before or after they launch. */
    void startIfReady(boolean endsConfiguration) {
        boolean hadStarted = isConfigured && endsConfiguration;
        isConfigured |= endsConfiguration;
        if (!isConfigured || hadStarted || request == null) {
            return;
        }
        if (inbox != null) {
            mayAccept.release();
        } else {
            start(request);
        }
    }

    private void start(Request asked) {
        if (asked.stopsOnEntry()) {
            report(session().move(Motion.STEP, false), true);
        } else {
            move(Motion.CONTINUE, false);
        }
    }

    private void consider(LaunchInbox.Offer next, Request asked) {
        if (processes.add(next.process())) {
            ProcessHandle.of(next.process())
                    .filter(process -> !process.equals(ProcessHandle.current()))
                    .ifPresent(process -> {
                        var _ = process.onExit().thenRunAsync(() -> ended(next.process()), worker);
                    });
        }
        boolean isNamed = asked.kernel().isEmpty() || asked.kernel().equals(next.kernel());
        boolean isAnyWanted = next.hasFailed() || asked.stopsOnEntry();
        if (!isNamed || (!isAnyWanted && passedOver.contains(next.identity()))) {
            endSession();
            return;
        }
        try {
            DebugSession opened = DebugSession.withTemporaryFile(file -> {
                next.receive(file);
                return DebugSession.open(
                        file, settings -> settings.with(Setting.ROOT.name(), next.root()), null, this::printed);
            });
            if (adopt(opened, asked) || isAnyWanted) {
                next.markAsRun();
                start(asked);
                return;
            }
            passedOver.add(next.identity());
            tell("Kernel " + next.kernel() + " at " + opened.kernel() + " has no breakpoint, and runs on.");
        } catch (RuntimeException e) {
            tell("A launch of " + next.kernel() + " is passed over: " + e.getMessage());
        }
        endSession();
    }

    private void ended(long process) {
        processes.remove(process);
        if (processes.isEmpty()) {
            editor.terminated(new TerminatedEventArguments());
        }
    }

    /** Lets an attached program go on, and waits for its next launch. */
    private void endSession() {
        if (session instanceof DebugSession open) {
            session = null;
            open.close();
        }
        if (offer instanceof LaunchInbox.Offer waiting) {
            offer = null;
            waiting.close();
            mayAccept.release();
        }
    }

    void move(Motion motion, boolean backward) {
        variables.clear();
        if (!(session instanceof DebugSession open)) {
            return;
        }
        boolean continues = motion == Motion.CONTINUE && !backward;
        if (continues && !beginContinuing()) {
            continueLater();
            return;
        }
        Pause pause;
        try {
            pause = open.move(motion, backward);
        } catch (DebugException e) {
            pause = new Pause(Pause.Reason.STEP, 0, e.getMessage());
        } finally {
            synchronized (turn) {
                isContinuing = false;
            }
        }
        if (pause.reason() == Pause.Reason.INTERRUPT && continues && hasMadeWay && !wantsPause) {
            hasMadeWay = false;
            continueLater();
        } else if (session != null) {
            report(pause, false);
        }
    }

    private boolean beginContinuing() {
        synchronized (turn) {
            isContinuing = questionsWaiting == 0;
            return isContinuing;
        }
    }

    private void continueLater() {
        worker.execute(() -> move(Motion.CONTINUE, false));
    }

    /** Has the worker answer a question. A running launch makes way for it, and then runs on. */
    <T extends @Nullable Object> CompletableFuture<T> ask(Supplier<T> question) {
        synchronized (turn) {
            questionsWaiting++;
            if (isContinuing && session instanceof DebugSession open) {
                hasMadeWay = true;
                open.interrupt();
            }
            return CompletableFuture.supplyAsync(
                    () -> {
                        synchronized (turn) {
                            questionsWaiting--;
                        }
                        return question.get();
                    },
                    worker);
        }
    }

    void pause() {
        wantsPause = true;
        if (session instanceof DebugSession open) {
            open.interrupt();
        }
    }

    /** Makes the editor fetch all that it shows again. */
    void refresh() {
        if (session != null) {
            report(new Pause(Pause.Reason.STEP, 0, ""), false);
        }
    }

    private void report(Pause pause, boolean isEntry) {
        variables.clear();
        wantsPause = false;
        hasMadeWay = false;
        DebugSession open = session();
        open.forgetInterrupt();
        if (!pause.text().isEmpty()) {
            tell(pause.text());
        }
        if (pause.isEnd()) {
            finish(pause.reason() == Pause.Reason.FAILURE);
        } else if (open.backtrace().isEmpty() && pause.reason() != Pause.Reason.FINDING) {
            // An editor can show only a line, so the start is the first of them, and a work-item's end is none.
            report(open.move(Motion.STEP, false), pause.reason() == Pause.Reason.START);
        } else {
            editor.stopped(stop(pause, isEntry));
        }
    }

    private StoppedEventArguments stop(Pause pause, boolean isEntry) {
        StoppedEventArguments event = new StoppedEventArguments();
        event.setThreadId(THREAD);
        event.setAllThreadsStopped(true);
        event.setText(pause.text().lines().findFirst().orElse(null));
        event.setHitBreakpointIds(breakpoints.idsOf(pause.number()));
        event.setReason(
                switch (pause.reason()) {
                    case BREAKPOINT -> StoppedEventArgumentsReason.BREAKPOINT;
                    case WATCHPOINT -> StoppedEventArgumentsReason.DATA_BREAKPOINT;
                    case FINDING -> StoppedEventArgumentsReason.EXCEPTION;
                    case INTERRUPT -> StoppedEventArgumentsReason.PAUSE;
                    case START, STEP, END, FAILURE ->
                        isEntry ? StoppedEventArgumentsReason.ENTRY : StoppedEventArgumentsReason.STEP;
                });
        return event;
    }

    private void finish(boolean hasFailed) {
        endSession();
        if (inbox == null) {
            ExitedEventArguments exit = new ExitedEventArguments();
            exit.setExitCode(hasFailed ? 1 : 0);
            editor.exited(exit);
            editor.terminated(new TerminatedEventArguments());
        }
    }

    private void printed(String text) {
        output(OutputEventArgumentsCategory.STDOUT, text);
    }

    void tell(String line) {
        output(OutputEventArgumentsCategory.CONSOLE, line + "\n");
    }

    private void output(String category, String text) {
        OutputEventArguments event = new OutputEventArguments();
        event.setCategory(category);
        event.setOutput(text);
        editor.output(event);
    }

    /** An attached program runs on by itself. */
    @Override
    public void close() {
        if (inbox instanceof LaunchInbox open) {
            open.close();
        }
        endSession();
    }
}
