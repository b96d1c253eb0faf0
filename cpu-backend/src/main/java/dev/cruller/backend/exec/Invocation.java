package dev.cruller.backend.exec;

import dev.cruller.backend.arithmetic.Elements;
import dev.cruller.backend.check.Watch;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.pass.Variant;
import dev.cruller.frontend.ir.DataLayout;
import dev.cruller.frontend.ir.KernelParameter;
import dev.cruller.frontend.ir.KernelSignature;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all threads of one launch share: the arguments in the form that code reads, and the signal to stop. */
public final class Invocation {
    final Launch launch;
    final ProgramMemory program;
    final @Nullable Watch watch;
    final long[] words;
    private final List<Frame> frames = new ArrayList<>(2);
    private boolean stopped;
    private @Nullable TableCopies tables;

    public Invocation(KernelSignature kernel, Launch launch, ProgramMemory program, @Nullable Watch watch) {
        this.watch = watch;
        this.launch = launch;
        this.program = program;
        this.words = new long[kernel.function().parameters().size()];
        int word = 0;
        for (int i = 0; i < kernel.parameters().size(); i++) {
            KernelParameter parameter = kernel.parameters().get(i);
            Argument argument = launch.arguments().get(i);
            DataLayout layout =
                    parameter.layout() instanceof DataLayout.Vector vector ? vector.component() : parameter.layout();
            for (int component = 0; component < Variant.components(parameter); component++, word++) {
                if (argument instanceof Argument.Memory memory) {
                    words[word] = memory.offset();
                } else if (argument instanceof Argument.Bytes bytes && layout instanceof DataLayout.Scalar scalar) {
                    words[word] = Elements.read(bytes.value(), component * scalar.size(), scalar.element());
                }
            }
        }
    }

    /** The scalar arguments, as raw bits. */
    public long[] words() {
        return words;
    }

    public Launch launch() {
        return launch;
    }

    synchronized void join(Frame frame) {
        frames.add(frame);
        frame.stopping = stopped;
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
        if (tables != null) {
            tables.release();
        }
    }
}
