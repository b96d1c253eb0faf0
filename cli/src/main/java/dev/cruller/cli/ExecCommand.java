package dev.cruller.cli;

import dev.cruller.report.Gathering;
import dev.cruller.report.ReportException;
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
        description = "Run an OpenCL program on Cruller, and gather the findings of all its processes.",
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
        if (trace != null) {
            builder.environment().put("CRULLER_TRACE", trace);
        }
        settings.export(builder.environment());
        Installation.icd().configure(builder.environment());
        Gathering gathering = new Gathering(builder.environment());
        Process program;
        try {
            CtrlC.leaveToChildren();
            program = builder.start();
        } catch (IOException e) {
            err().println("cruller: " + e.getMessage());
            gathering.close();
            return NOT_STARTED;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop(program);
            finish(gathering);
        }));
        int status = program.waitFor();
        boolean passed = finish(gathering);
        return status != 0 || passed ? status : 1;
    }

    /** A report that cannot be written must not hide the program's own status. */
    private boolean finish(Gathering gathering) {
        try {
            return gathering.finish(err()::println);
        } catch (IOException | ReportException e) {
            err().println("cruller: " + e.getMessage());
            return false;
        }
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
