package dev.cruller.runtime.debug.playback;

import dev.cruller.backend.TracedKernel;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.findings.Finding;
import dev.cruller.findings.source.LocatedSource;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Location;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.capture.CaptureFile;
import dev.cruller.runtime.checking.ReplayChecks;
import dev.cruller.runtime.debug.expression.ExpressionCompiler;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.settings.SettingValues;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A saved launch with its traced code. It has one memory, so starting a playback ends the one before. */
public final class Debuggee implements AutoCloseable {
    /** Traced code is this much slower than plain code, or more, and a time limit grows by as much. */
    private static final int SLOWDOWN = 10;

    private final RestoredLaunch restored;
    private final SettingValues settings;
    private final ReplayChecks checks;
    private final List<MemoryArea> globalAreas;
    private final Viewpoints viewpoints;
    private final ExpressionCompiler expressions;
    private final TracedKernel traced;
    private volatile boolean isInterrupted;
    private @Nullable Playback playback;
    private boolean isClosed;

    private Debuggee(RestoredLaunch restored) {
        this.restored = restored;
        settings = restored.command().kernel().context().settings();
        checks = new ReplayChecks(restored.command(), settings.checks());
        globalAreas = GlobalAreas.of(restored);
        viewpoints = new Viewpoints(restored);
        expressions = new ExpressionCompiler(
                Objects.requireNonNull(restored.build().binary()).recipe(),
                restored.command().kernel().context().target());
        traced = restored.command().variant().code().traced(tracedLaunch(restored.reset(), _ -> {}, _ -> {}, _ -> {}));
    }

    /**
     * Opens a capture.
     *
     * @param change gives the settings to use, from the capture's own
     * @param mended the binary of a program to run in place of the capture's
     */
    public static Debuggee open(Path capture, UnaryOperator<SettingValues> change, byte @Nullable [] mended) {
        try {
            CaptureFile file = CaptureFile.read(capture);
            RestoredLaunch restored = new RestoredLaunch(
                    file,
                    change.apply(file.settings()),
                    mended == null ? file.binary().encode() : mended);
            try {
                return new Debuggee(restored);
            } catch (RuntimeException e) {
                restored.close();
                throw e;
            }
        } catch (ClException | NoCodeException e) {
            throw new DebugException(String.valueOf(e.getMessage()));
        }
    }

    /** A new run, which has not started. */
    public synchronized Playback play(Consumer<byte[]> printed) {
        if (isClosed) {
            throw new DebugException("the session has ended");
        }
        if (playback != null) {
            playback.close();
        }
        playback = new Playback(this, restored.reset(), printed);
        return playback;
    }

    /** Makes the running playback halt at its next event. Any thread may call it. */
    public void interrupt() {
        isInterrupted = true;
    }

    boolean isInterrupted() {
        return isInterrupted;
    }

    /** Says whether an interrupt is pending, and forgets it. */
    public boolean takeInterrupt() {
        if (isInterrupted) {
            isInterrupted = false;
            return true;
        }
        return false;
    }

    /** What a user must know of how this launch differs from a real one; null if it does not. */
    public @Nullable String caveat() {
        return restored.command().variant().code().mayEnqueue()
                ? "Only kernel " + signature().title()
                        + " is shown: any blocks that it enqueues do not run here, and what they would write is missing."
                : null;
    }

    public KernelSignature signature() {
        return restored.command().variant().signature();
    }

    public NdRange range() {
        return restored.command().range();
    }

    public List<TracePoint> points() {
        return traced.points();
    }

    public Viewpoints viewpoints() {
        return viewpoints;
    }

    public ExpressionCompiler expressions() {
        return expressions;
    }

    /** Where a location is in the user's files. */
    public LocatedSource.Position position(Location location) {
        return checks.position(location);
    }

    /** What the names of those files are relative to. */
    public Path root() {
        return settings.checks().repository().root();
    }

    TracedKernel traced() {
        return traced;
    }

    List<MemoryArea> globalAreas() {
        return globalAreas;
    }

    Launch tracedLaunch(SetBytes setBytes, Consumer<byte[]> printed, Consumer<Finding> found, Consumer<Fault> faults) {
        return restored.launch(CodeKind.SCALAR, printed, faults).checked(checks.checking(setBytes, found));
    }

    ReplayChecks checks() {
        return checks;
    }

    boolean toleratesBounds() {
        return settings.toleratesBounds();
    }

    @Nullable
    Duration timeLimit() {
        return settings.timeLimit() instanceof Duration limit ? limit.multipliedBy(SLOWDOWN) : null;
    }

    /** Any thread may call it. */
    @Override
    public synchronized void close() {
        isClosed = true;
        if (playback != null) {
            playback.close();
        }
        restored.close();
    }
}
