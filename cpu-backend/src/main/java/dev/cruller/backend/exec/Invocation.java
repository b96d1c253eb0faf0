package dev.cruller.backend.exec;

import dev.cruller.backend.check.CheckedLaunch;
import dev.cruller.backend.hotspot.RawMemory;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.opt.Variant;
import dev.cruller.ir.KernelSignature;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all threads of one launch share: the arguments in the form that code reads, and the signal to stop. */
public final class Invocation {
    private static final long NANOS_PER_COUNTED_READ = 1000;

    final Launch launch;
    final ProgramMemory program;
    final @Nullable CheckedLaunch checked;
    final long[] words;
    private final List<Frame> frames = new ArrayList<>(2);
    private final List<MemorySegment.Scope> held = new ArrayList<>();
    private boolean holdsArguments;
    private boolean stopped;
    private boolean countsTime;
    private long countedTime;
    private @Nullable TableCopies tables;

    public Invocation(KernelSignature kernel, Launch launch, ProgramMemory program, @Nullable CheckedLaunch checked) {
        this.checked = checked;
        this.launch = launch;
        this.program = program;
        words = Variant.words(kernel, launch.arguments());
    }

    /** The scalar arguments, as raw bits. */
    public long[] words() {
        return words;
    }

    public Launch launch() {
        return launch;
    }

    /** Has the clock start here and move only when it is read, so that a launch on one thread can be repeated. */
    public Invocation countingTimeFrom(long start) {
        countsTime = true;
        countedTime = start;
        return this;
    }

    long clock() {
        if (!countsTime) {
            return System.nanoTime();
        }
        countedTime += NANOS_PER_COUNTED_READ;
        return countedTime;
    }

    synchronized void join(Frame frame) {
        frames.add(frame);
        frame.stopping = stopped;
        if (frame.executable.direct() && !holdsArguments) {
            holdsArguments = true;
            for (Argument argument : launch.arguments()) {
                hold(argument.memory());
            }
        }
    }

    /** Direct code would not notice that memory is freed, so its arena stays open until the launch ends. */
    synchronized void hold(MemorySegment memory) {
        if (!held.contains(memory.scope())) {
            RawMemory.INSTANCE.acquire0(memory.scope());
            held.add(memory.scope());
        }
    }

    /** Makes every work-item fail at its next loop iteration or work-group. */
    public synchronized void stop() {
        stopped = true;
        for (Frame frame : frames) {
            frame.stopping = true;
        }
    }

    synchronized TableCopies tables(Frame frame) {
        if (tables == null) {
            tables = new TableCopies(frame);
        }
        return tables;
    }

    /** Comes after the last work-item has ended. */
    public synchronized void end() {
        for (MemorySegment.Scope scope : held) {
            RawMemory.INSTANCE.release0(scope);
        }

        if (tables != null) {
            tables.release();
        }
    }
}
