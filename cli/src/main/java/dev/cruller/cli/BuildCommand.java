package dev.cruller.cli;

import dev.cruller.Context;
import dev.cruller.Kernel;
import dev.cruller.cli.data.InputException;
import dev.cruller.dump.IrDump;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "build", description = "Compile a file and show its errors and warnings.", sortOptions = false)
final class BuildCommand extends Subcommand {
    /** Lets the help name the passes. */
    static final class Passes implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return IrDump.passes().iterator();
        }
    }

    @Mixin
    SourceOptions source = new SourceOptions();

    @Option(names = "--list", description = "Print the declaration of each kernel.")
    boolean list;

    @Option(
            names = "--dump",
            paramLabel = "PASS",
            completionCandidates = Passes.class,
            description = "Print each kernel's IR after a pass: ${COMPLETION-CANDIDATES}.")
    @Nullable
    String pass;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() {
        try (Context context = Context.create(settings.settings())) {
            for (Kernel kernel : source.kernels(source.build(context, err()))) {
                if (list) {
                    out().println(kernel);
                }
                if (pass != null) {
                    out().println(dump(kernel, pass).stripTrailing());
                }
            }
        }
        return 0;
    }

    private static String dump(Kernel kernel, String pass) {
        try {
            return IrDump.of(kernel, pass);
        } catch (IllegalArgumentException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }
}
