package dev.cruller.cli;

import dev.cruller.BuildException;
import dev.cruller.KernelFaultException;
import dev.cruller.OpenClException;
import dev.cruller.cli.data.InputException;
import dev.cruller.conformance.ConformanceException;
import dev.cruller.findings.files.ReportException;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.debug.value.DebugException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** The entry point, and the root of the subcommands. */
@Command(
        name = "cruller",
        description = "An OpenCL 3.1 CPU device in Java.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
            DebugCommand.class,
            DapCommand.class,
            BuildCommand.class,
            InfoCommand.class,
            IcdCommand.class,
            ExecCommand.class,
            ConformanceCommand.class,
        })
public final class Main {
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"cruller " + Objects.requireNonNullElse(version, "(development build)")};
        }
    }

    private Main() {}

    /** Exits with 0 on success, 1 on a failure and 2 on a command line that cannot be understood. */
    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        System.exit(execute(
                // System.out would hide a failed write.
                new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine commandLine = commandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setParameterExceptionHandler(Main::explainUsage)
                .setExecutionExceptionHandler(Main::explainFailure);
        Objects.requireNonNull(commandLine.getSubcommands().get("exec")).setStopAtPositional(true);
        Sink.ofProcess().lead(err::println);
        int status = commandLine.execute(arguments);
        if (out.checkError()) {
            err.println("cruller: cannot write to the standard output");
            Sink.ofProcess().addProblem("a command could not write its results");
        }
        boolean passes = Sink.ofProcess().finish().passes();
        err.flush();
        return status != 0 || passes ? status : CommandLine.ExitCode.SOFTWARE;
    }

    static CommandLine commandLine(Object command) {
        return new CommandLine(command).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static int explainUsage(ParameterException failure, String[] arguments) {
        CommandLine command = failure.getCommandLine();
        if (arguments.length == 0) {
            command.usage(command.getErr());
        } else {
            command.getErr().println("cruller: " + failure.getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(failure, command.getErr());
            command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int explainFailure(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
            throws Exception {
        if (failure instanceof KernelFaultException && Sink.ofProcess().hasErrors()) {
            // It has been shown as a finding.
            return CommandLine.ExitCode.SOFTWARE;
        }
        Sink.ofProcess().noteCutShort();
        String message = messageOf(failure);
        if (message == null) {
            throw failure;
        }
        command.getErr().println(failure instanceof BuildException ? message : "cruller: " + message);
        return CommandLine.ExitCode.SOFTWARE;
    }

    /** What to tell the user; null for a failure that is a bug of Cruller's. */
    static @Nullable String messageOf(Exception failure) {
        return switch (failure) {
            case BuildException build -> build.rule();
            case KernelFaultException fault -> fault.rule();
            case OpenClException refused -> refused.rule() + " (" + refused.codeName() + ")";
            case InputException _,
                    ReportException _,
                    ConformanceException _,
                    DebugException _,
                    IOException _,
                    UncheckedIOException _ -> String.valueOf(failure.getMessage());
            default -> null;
        };
    }
}
