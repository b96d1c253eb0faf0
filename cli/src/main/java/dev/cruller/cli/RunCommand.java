package dev.cruller.cli;

import dev.cruller.Context;
import dev.cruller.Execution;
import dev.cruller.Finding;
import dev.cruller.Kernel;
import dev.cruller.Range;
import dev.cruller.cli.data.InputException;
import dev.cruller.cli.data.Sizes;
import dev.cruller.cli.data.Tensor;
import dev.cruller.cli.data.TensorFiles;
import dev.cruller.cli.data.TensorText;
import dev.cruller.report.Report;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run a kernel, and print or save its results.",
        sortOptions = false,
        footerHeading = "%nValues:%n",
        footer = {
            "  scalar, vector, struct   2.5 | 1,2,3,4",
            "  global or constant       1,2,3 | zeros[:SIZE] | fill:VALUE[:SIZE] | @FILE |",
            "                           range[:[START:]STOP[:STEP]] | null",
            "  local                    local[:COUNT]",
            "  image                    image[:SIZE][:ORDER][:TYPE][:@FILE] | @FILE",
            "  sampler                  for example normalized,repeat,linear",
            "SIZE is like 1024 or 640x480; the default is the global size. FILE is .npy, a",
            "picture or raw bytes. With no --print or --save, all results are printed.",
            "",
            "Example:",
            "  cruller run examples/saxpy.cl --global 8 a=2 x=range y=fill:1"
        })
final class RunCommand extends Subcommand {
    @Mixin
    SourceOptions source = new SourceOptions();

    @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = "A value for each of the kernel's parameters.")
    List<String> assignments = new ArrayList<>();

    @Option(
            names = {"-g", "--global"},
            paramLabel = "SIZE",
            required = true,
            description = "The work-items, such as 1024 or 640x480.")
    String global = "";

    @Option(
            names = {"-l", "--local"},
            paramLabel = "SIZE",
            description = "The size of a work-group.")
    @Nullable
    String local;

    @Option(names = "--offset", paramLabel = "IDS", description = "The first global id, such as 16 or 16,8.")
    @Nullable
    String offset;

    @Option(
            names = {"-p", "--print"},
            paramLabel = "NAME",
            split = ",",
            description = "Print all of a buffer or image.")
    List<String> printed = new ArrayList<>();

    @Option(
            names = {"-s", "--save"},
            paramLabel = "NAME=FILE",
            description = "Save a buffer or image as .npy, .png or raw bytes.")
    List<String> saved = new ArrayList<>();

    @Option(
            names = {"-v", "--verbose"},
            description = "Say on stderr which code ran, and why.")
    boolean verbose;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() {
        List<Long> globalSize = Sizes.parse("--global", global);
        Range range = range(globalSize);
        boolean clean;
        boolean written;
        try (Arena arena = Arena.ofShared();
                Context context = Context.create(settings.settings())) {
            context.onPrintf(text -> out().append(text).flush());
            Kernel kernel = source.onlyKernel(source.build(context, err()));
            Arguments arguments = new Arguments(context, kernel, range, globalSize, arena);
            arguments.assign(assignments);
            List<Runnable> outputs = outputs(arguments);
            Execution execution = arguments.run();
            if (verbose) {
                err().println("cruller: " + kernel.name() + ": " + execution);
            }
            outputs.forEach(Runnable::run);
            clean = context.findings().stream().noneMatch(Finding::isError);
        } finally {
            written = Report.writeAll(err()::println);
        }
        return clean && written ? 0 : 1;
    }

    private Range range(List<Long> globalSize) {
        Range range = Range.of(Sizes.toArray(globalSize));
        if (local != null) {
            range = range.withLocal(Sizes.toArray(Sizes.parse("--local", local)));
        }
        return offset == null ? range : range.withOffset(Sizes.toArray(Sizes.parse("--offset", offset)));
    }

    /** Checks what is asked for before the kernel runs, since that may take long. */
    private List<Runnable> outputs(Arguments arguments) {
        List<Runnable> outputs = new ArrayList<>();
        for (String request : saved) {
            String[] parts = request.split("=", 2);
            if (parts.length < 2 || parts[1].isEmpty()) {
                throw new InputException("--save takes NAME=FILE, not '" + request + "'");
            }
            outputs.add(TensorFiles.saver(arguments.memory(parts[0]), parts[1]));
        }
        boolean chosen = !printed.isEmpty() || !saved.isEmpty();
        for (String name : chosen ? printed : arguments.resultNames()) {
            Tensor tensor = arguments.memory(name);
            outputs.add(() -> TensorText.print(out(), name, tensor, chosen));
        }
        return outputs;
    }
}
