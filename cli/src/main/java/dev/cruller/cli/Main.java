package dev.cruller.cli;

import dev.cruller.BuildException;
import dev.cruller.KernelFaultException;
import dev.cruller.OpenClException;
import dev.cruller.cli.data.InputException;
import dev.cruller.conformance.ConformanceException;
import dev.cruller.report.ReportException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** The entry point, and the root of the subcommands. */
@Command(
        name = "cruller",
        description = "An OpenCL 3.0 CPU device in Java.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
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
        loadVectorModule();
        System.exit(execute(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine commandLine = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::explainUsage)
                .setExecutionExceptionHandler(Main::explainFailure);
        Objects.requireNonNull(commandLine.getSubcommands().get("exec")).setStopAtPositional(true);
        int status = commandLine.execute(arguments);
        out.flush();
        err.flush();
        return status;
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
        String message =
                switch (failure) {
                    case BuildException build -> build.rule();
                    case KernelFaultException fault -> "cruller: " + fault.rule();
                    case OpenClException refused -> "cruller: " + refused.rule() + " (" + refused.codeName() + ")";
                    case InputException _,
                            ReportException _,
                            ConformanceException _,
                            IOException _,
                            UncheckedIOException _ -> "cruller: " + failure.getMessage();
                    default -> throw failure;
                };
        command.getErr().println(message);
        return CommandLine.ExitCode.SOFTWARE;
    }

    /** {@code --add-modules} would do the same, but prints a warning. The jar's manifest opens the way. */
    private static void loadVectorModule() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException e) {
            System.getLogger(Main.class.getName()).log(System.Logger.Level.DEBUG, "kernels may have to run scalar", e);
        }
    }
}
