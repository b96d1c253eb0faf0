package dev.cruller.cli;

import dev.cruller.Capture;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.runtime.debug.DebugSession;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The launch that a command line describes, built and ready to run. */
sealed interface PreparedLaunch {
    /** Takes a capture, and the binary of a program to run in place of its own. */
    interface Use<T> {
        T of(Path capture, byte @Nullable [] mended);
    }

    /** Lends it as a capture. */
    <T> T saved(Use<T> use);

    /** A kernel of a file, with arguments from the command line. */
    record OfFile(Kernel kernel, Arguments arguments) implements PreparedLaunch {
        @Override
        public <T> T saved(Use<T> use) {
            return DebugSession.withTemporaryFile(file -> {
                arguments.capture(file);
                return use.of(file, null);
            });
        }
    }

    /** A capture, with its own program or a mended one. */
    record OfCapture(Kernel kernel, Path file, Capture capture, Program program, boolean isMended)
            implements PreparedLaunch {
        @Override
        public <T> T saved(Use<T> use) {
            return use.of(file, isMended ? program.binary() : null);
        }
    }
}
