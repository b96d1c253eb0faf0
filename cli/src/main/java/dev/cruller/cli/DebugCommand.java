package dev.cruller.cli;

import dev.cruller.cli.debug.DebugConsole;
import dev.cruller.runtime.debug.DebugSession;
import dev.cruller.runtime.debug.value.DebugException;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "debug",
        description = "Step through a kernel, with commands from a terminal or a pipe.",
        sortOptions = false)
final class DebugCommand extends RunCommand {
    /** Opens the session that a command line names, and turns any failure into a message for the user. */
    static DebugSession open(List<String> words, Consumer<String> printed) {
        DebugCommand command = new DebugCommand();
        StringWriter log = new StringWriter();
        try {
            Main.commandLine(command).setErr(new PrintWriter(log)).parseArgs(words.toArray(String[]::new));
            return command.with(launch -> command.session(launch, printed));
        } catch (RuntimeException e) {
            String message = e instanceof CommandLine.ParameterException ? e.getMessage() : Main.messageOf(e);
            throw message == null ? e : new DebugException(message);
        } finally {
            if (!log.toString().isEmpty()) {
                printed.accept(log.toString());
            }
        }
    }

    private DebugSession session(PreparedLaunch launch, Consumer<String> printed) {
        return launch.saved((capture, program) -> DebugSession.open(capture, settings::applyTo, program, printed));
    }

    @Override
    public Integer call() {
        return with(launch -> {
            try (DebugSession session =
                    session(launch, text -> out().append(text).flush())) {
                boolean isTerminal = System.console() instanceof Console console && console.isTerminal();
                if (isTerminal) {
                    CtrlC.runInstead(session::interrupt);
                }
                new DebugConsole(session, out())
                        .run(
                                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)),
                                isTerminal,
                                err());
            } catch (IOException e) {
                throw new UncheckedIOException("cannot read the commands: " + e.getMessage(), e);
            }
            return asksForResults() ? run(launch) : 0;
        });
    }
}
