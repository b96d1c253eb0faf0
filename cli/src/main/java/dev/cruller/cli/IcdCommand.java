package dev.cruller.cli;

import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "icd", description = "Print a folder to use as OCL_ICD_VENDORS, so that OpenCL programs find Cruller.")
final class IcdCommand extends Subcommand {
    @Override
    public Integer call() throws IOException {
        out().println(Installation.icd().vendors());
        return 0;
    }
}
