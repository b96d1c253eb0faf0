package dev.cruller.conformance.report;

import java.io.PrintWriter;
import java.util.function.Consumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows results as they come: a bar on a terminal, and a line for each test elsewhere. */
public final class Progress implements Consumer<Result>, AutoCloseable {
    private final PrintWriter out;
    private final int total;
    private final @Nullable ProgressBar bar;
    private int done;
    private int unexpected;

    public Progress(PrintWriter out, int total, boolean terminal) {
        this.out = out;
        this.total = total;
        this.bar = terminal
                ? new ProgressBarBuilder()
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(250)
                        .build()
                : null;
    }

    @Override
    public void accept(Result result) {
        done++;
        if (result.verdict().failsTheRun()) {
            unexpected++;
        }
        if (bar != null) {
            bar.setExtraMessage(unexpected + " unexpected").step();
        } else {
            out.println("[" + done + "/" + total + "] " + TextReport.line(result));
            out.flush();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
