package dev.cruller.conformance.builtin;

import java.util.ArrayList;
import java.util.List;

/** Every check of the built-in suite. */
public final class Catalog {
    private static final List<String> LANGUAGE_FILES =
            List.of("scalars", "vectors", "aggregates", "pointers", "control", "barriers", "preprocessor", "errors");
    private static final List<String> LIBRARY_FILES = List.of(
            "work-item",
            "geometric",
            "select",
            "load-store",
            "async",
            "atomic",
            "printf",
            "work-group",
            "sub-group",
            "intel-sub-group",
            "extensions");
    private static final List<String> TABLES = List.of("math", "common", "relational");

    private Catalog() {}

    public static List<BuiltInCase> checks() {
        List<BuiltInCase> checks = new ArrayList<>();
        add(checks, "api/platform", PlatformChecks.all());
        add(checks, "api/context", ContextChecks.all());
        add(checks, "api/queue", QueueChecks.all());
        add(checks, "api/buffer", BufferChecks.all());
        add(checks, "api/image", ImageChecks.all());
        add(checks, "api/svm", SvmChecks.all());
        add(checks, "api/unified-memory", UnifiedMemoryChecks.all());
        add(checks, "api/video", VideoChecks.all());
        add(checks, "api/program", ProgramChecks.all());
        add(checks, "api/program", List.of(new BuiltInCase("debug-info", DebugInfoCheck::run)));
        add(checks, "api/kernel", KernelChecks.all());
        add(checks, "api/event", EventChecks.all());
        add(checks, "api/extension", ExtensionChecks.all());
        LANGUAGE_FILES.forEach(file -> add(checks, "language/" + file, KernelFile.checks("language/" + file + ".cl")));
        add(checks, "language/operators", IntegerChecks.operators());
        add(checks, "language/operators", FunctionTable.checks("language/operators.txt"));
        LIBRARY_FILES.forEach(file -> add(checks, "library/" + file, KernelFile.checks("library/" + file + ".cl")));
        TABLES.forEach(file -> add(checks, "library/" + file, FunctionTable.checks("library/" + file + ".txt")));
        add(checks, "library/integer", IntegerChecks.functions());
        add(checks, "library/convert", ConversionChecks.all());
        add(checks, "library/image", ImageKernelChecks.all());
        add(checks, "library/intel-sub-group", IntelSubGroupChecks.all());
        add(checks, "library/pipe", PipeChecks.all());
        return checks;
    }

    private static void add(List<BuiltInCase> checks, String folder, List<BuiltInCase> more) {
        more.forEach(check ->
                checks.add(new BuiltInCase("builtin/" + folder + "/" + check.name(), check.printed(), check.body())));
    }
}
