package dev.cruller.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "exec",
        description = "Run an OpenCL program on Cruller, and exit with its status.",
        showEndOfOptionsDelimiterInUsageHelp = true,
        sortOptions = false)
final class ExecCommand extends Subcommand {
    /** As a shell reports a program that it could not start. */
    private static final int NOT_STARTED = 127;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Option(names = "--trace", paramLabel = "WHERE", description = "Log each OpenCL call, to stderr or to a file.")
    @Nullable
    String trace;

    @Parameters(arity = "1..*", paramLabel = "PROGRAM", description = "The program and its arguments.")
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        settings.export(builder.environment());
        if (trace != null) {
            builder.environment().put("CRULLER_TRACE", trace);
        }
        Installation.icd().configure(builder.environment());
        Process program;
        try {
            CtrlC.leaveToChildren();
            program = builder.start();
        } catch (IOException e) {
            err().println("cruller: " + e.getMessage());
            return NOT_STARTED;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(program)));
        return program.waitFor();
    }

    /** The signal may have reached the program too, so it first gets a moment to end in its own way. */
    private static void stop(Process program) {
        try {
            if (!program.waitFor(Duration.ofSeconds(1))) {
                program.destroy();
            }
        } catch (InterruptedException e) {
            program.destroy();
        }
    }
}
