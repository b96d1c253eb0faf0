package dev.cruller.cli;

import dev.cruller.findings.report.Gathering;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
    SettingsOptions settings = new SettingsOptions(true);

    @Parameters(arity = "1..*", paramLabel = "PROGRAM", description = "The program and its arguments.")
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        Installation.restore(builder.environment());
        settings.export(builder.environment());
        Installation.icd().configure(builder.environment());
        Gathering gathering = settings.gather(builder.environment(), err()::println);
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
            gathering.finish();
        }));
        int status = program.waitFor();
        boolean passed = gathering.finish();
        return status != 0 || passed ? status : 1;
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
