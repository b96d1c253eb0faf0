package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.DebugSession;
import java.util.List;
import java.util.function.Consumer;

/** Opens a session from the words that {@code cruller debug} takes. */
public interface SessionOpener {
    /** Whatever goes wrong, it throws a {@code DebugException} with a message for the user. */
    DebugSession open(List<String> words, Consumer<String> printed);
}
