package dev.cruller.cli.conformance;

import static java.util.Objects.requireNonNull;

import dev.cruller.conformance.ConformanceException;
import java.io.PrintWriter;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the conformance commands share: help, output and the reporting of errors. */
final class Console {
    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec spec;

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help.")
    private boolean help;

    PrintWriter out() {
        return requireNonNull(spec).commandLine().getOut();
    }

    @SuppressWarnings("SystemConsoleNull") // It is null again, from JDK 25, when there is no terminal.
    static boolean isTerminal() {
        java.io.Console console = System.console();
        return console != null && console.isTerminal();
    }

    int reportingErrors(Supplier<Integer> command) {
        try {
            return command.get();
        } catch (ConformanceException e) {
            PrintWriter err = requireNonNull(spec).commandLine().getErr();
            err.println("cruller: " + e.getMessage());
            err.flush();
            return CommandLine.ExitCode.USAGE;
        } finally {
            out().flush();
        }
    }
}
