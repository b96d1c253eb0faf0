package dev.cruller;

import java.util.List;

/** A program did not compile or link. Its {@linkplain #rule rule} is the build log. */
public final class BuildException extends OpenClException {
    private static final long serialVersionUID = 1;

    private final List<Diagnostic> diagnostics;

    BuildException(int code, String log, List<Diagnostic> diagnostics) {
        super(code, log);
        this.diagnostics = List.copyOf(diagnostics);
    }

    /** The errors, with any warnings and notes, in the order of the log. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    @Override
    public String getMessage() {
        return codeName() + ":\n" + rule();
    }
}
