package dev.cruller.cli;

import dev.cruller.Capture;
import dev.cruller.Context;
import dev.cruller.Execution;
import dev.cruller.Finding;
import dev.cruller.Kernel;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Settings;
import dev.cruller.cli.data.InputException;
import dev.cruller.cli.data.Sizes;
import dev.cruller.cli.data.Tensor;
import dev.cruller.cli.data.TensorFiles;
import dev.cruller.cli.data.TensorText;
import dev.cruller.report.Report;
import java.lang.foreign.Arena;
import java.nio.file.Path;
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
            description = "The work-items, such as 1024 or 640x480.")
    @Nullable
    String global;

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

    @Option(
            names = "--source",
            paramLabel = "FILE",
            description = "Replay a capture on this source instead of its own.")
    @Nullable
    Path mended;

    @Mixin
    SettingsOptions settings = new SettingsOptions();

    @Override
    public Integer call() {
        boolean clean;
        boolean written;
        try {
            clean = source.file.toString().endsWith(".capture") ? replay() : launch();
        } finally {
            written = Report.writeAll(err()::println);
        }
        return clean && written ? 0 : 1;
    }

    /** Says whether the checks found no error. */
    private boolean launch() {
        if (global == null) {
            throw misuse("Missing required option: '--global=SIZE'");
        }
        if (mended != null) {
            throw misuse("--source is only for a file whose name ends in .capture");
        }
        List<Long> globalSize = Sizes.parse("--global", global);
        Range range = range(globalSize);
        try (Arena arena = Arena.ofShared();
                Context context = open(settings.settings())) {
            Kernel kernel = source.onlyKernel(source.build(context, err()));
            Arguments arguments = new Arguments(context, kernel, range, globalSize, arena);
            arguments.assign(assignments);
            List<Runnable> outputs = outputs(arguments.results());
            return conclude(context, kernel, arguments.run(), outputs);
        }
    }

    private boolean replay() {
        if (global != null || local != null || offset != null || source.kernel != null || !assignments.isEmpty()) {
            throw misuse("a capture brings its own kernel, sizes and arguments");
        }
        if (mended == null && source.hasBuildOptions()) {
            throw misuse("build options for a capture need --source");
        }
        Capture capture = Capture.read(source.file);
        if (verbose) {
            err().println("cruller: when it was captured: " + capture.failure());
        }
        try (Context context = open(settings.over(capture.settings()))) {
            Program program =
                    mended == null ? capture.load(context) : source.build(context, mended, capture.options(), err());
            Capture.Result result = capture.replay(program);
            Kernel kernel = program.kernel(capture.kernelName());
            return conclude(context, kernel, result.execution(), outputs(Results.of(kernel, result.memory())));
        }
    }

    private Context open(Settings chosen) {
        Context context = Context.create(chosen);
        context.onPrintf(text -> out().append(text).flush());
        return context;
    }

    private boolean conclude(Context context, Kernel kernel, Execution execution, List<Runnable> outputs) {
        if (verbose) {
            err().println("cruller: " + kernel.name() + ": " + execution);
        }
        outputs.forEach(Runnable::run);
        return context.findings().stream().noneMatch(Finding::isError);
    }

    private Range range(List<Long> globalSize) {
        Range range = Range.of(Sizes.toArray(globalSize));
        if (local != null) {
            range = range.withLocal(Sizes.toArray(Sizes.parse("--local", local)));
        }
        return offset == null ? range : range.withOffset(Sizes.toArray(Sizes.parse("--offset", offset)));
    }

    /** Checks what is asked for before the kernel runs, since that may take long. */
    private List<Runnable> outputs(Results results) {
        List<Runnable> outputs = new ArrayList<>();
        for (String request : saved) {
            String[] parts = request.split("=", 2);
            if (parts.length < 2 || parts[1].isEmpty()) {
                throw new InputException("--save takes NAME=FILE, not '" + request + "'");
            }
            outputs.add(TensorFiles.saver(results.get(parts[0]), parts[1]));
        }
        boolean chosen = !printed.isEmpty() || !saved.isEmpty();
        for (String name : chosen ? printed : results.writable()) {
            Tensor tensor = results.get(name);
            outputs.add(() -> TensorText.print(out(), name, tensor, chosen));
        }
        return outputs;
    }
}
