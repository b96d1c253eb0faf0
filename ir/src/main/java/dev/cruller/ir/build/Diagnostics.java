package dev.cruller.ir.build;

import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.List;

/** Collects the messages of one build and renders its log. */
public final class Diagnostics {
    /** Errors after which a build stops. */
    public static final int MAX_ERRORS = 20;

    /** Warnings after which further ones are dropped. */
    public static final int MAX_WARNINGS = 100;

    private static final int TRAIL_LENGTH = 6;

    private final Warnings warnings;
    private final SourceMap sources = new SourceMap();
    private final List<Diagnostic> messages = new ArrayList<>();
    private int errorCount;
    private int warningCount;
    private boolean lastWasDropped;
    private boolean isAborted;
    private boolean isRepeatable = true;

    /** What becomes of a warning. */
    public enum Warnings {
        IGNORE,
        REPORT,
        FAIL
    }

    public Diagnostics(Warnings warnings) {
        this.warnings = warnings;
    }

    public SourceMap sources() {
        return sources;
    }

    /**
     * Reports an error.
     *
     * @throws BuildAbortedException if there are too many
     */
    public void error(Location location, String message) {
        if (errorCount >= MAX_ERRORS) {
            throw fatal(Location.NONE, "too many errors; stopping");
        }
        errorCount++;
        add(Diagnostic.Severity.ERROR, location, message);
    }

    /** Reports an error that the build cannot get past, and gives the exception to throw. */
    public BuildAbortedException fatal(Location location, String message) {
        isAborted = true;
        errorCount++;
        add(Diagnostic.Severity.ERROR, location, message);
        return new BuildAbortedException(message);
    }

    /** Reports why a build has ended, whatever the number of errors so far. */
    public void finalError(String message) {
        errorCount++;
        add(Diagnostic.Severity.ERROR, Location.NONE, message);
    }

    public void warning(Location location, String message) {
        if (warnings == Warnings.FAIL) {
            error(location, message + " [-Werror]");
        } else if (warnings == Warnings.REPORT && warningCount++ < MAX_WARNINGS) {
            add(Diagnostic.Severity.WARNING, location, message);
        } else {
            lastWasDropped = true;
        }
    }

    /** Adds to the last error or warning. */
    public void note(Location location, String message) {
        if (!lastWasDropped) {
            add(Diagnostic.Severity.NOTE, location, message);
        }
    }

    /** Notes that the build depends on more than its inputs, so that no cache may keep it. */
    public void noteUnrepeatable() {
        isRepeatable = false;
    }

    boolean isRepeatable() {
        return isRepeatable;
    }

    public boolean hasErrors() {
        return errorCount > 0;
    }

    public boolean isAborted() {
        return isAborted;
    }

    public int errorCount() {
        return errorCount;
    }

    public List<Diagnostic> messages() {
        return List.copyOf(messages);
    }

    /** Each message with its source line, a caret and its macro trail. */
    public String log() {
        StringBuilder log = new StringBuilder();
        for (Diagnostic message : messages) {
            append(message, log);
            if (message.severity() != Diagnostic.Severity.NOTE) {
                appendTrail(message.location(), log);
            }
        }
        if (warningCount > MAX_WARNINGS) {
            log.append("note: ").append(warningCount - MAX_WARNINGS).append(" more warnings are not shown\n");
        }
        return log.toString();
    }

    private void add(Diagnostic.Severity severity, Location location, String message) {
        lastWasDropped = false;
        messages.add(new Diagnostic(severity, location, message));
    }

    private void appendTrail(Location location, StringBuilder log) {
        List<Expansion> steps = new ArrayList<>();
        for (Expansion step = sources.trail(location); step != null; step = step.outer()) {
            steps.add(step);
        }
        if (steps.size() > TRAIL_LENGTH) {
            steps.subList(TRAIL_LENGTH / 2, steps.size() - TRAIL_LENGTH / 2).clear();
        }
        for (Expansion step : steps.reversed()) {
            String message = "expanded from macro '" + step.macro() + "'";
            append(new Diagnostic(Diagnostic.Severity.NOTE, step.spelling(), message), log);
        }
    }

    private void append(Diagnostic message, StringBuilder log) {
        log.append(message).append('\n');
        sources.appendExcerpt(message.location(), log);
    }
}
