package dev.cruller.cli;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.run.Implementation;
import dev.cruller.findings.Check;
import dev.cruller.findings.report.Gathering;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.settings.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which implementation to test. */
final class TargetOptions {
    private static final String FIRST = "0";

    @Option(
            names = "--icd",
            paramLabel = "PATH",
            description = "Test this ICD instead of Cruller: a vendors folder, an .icd file or the ICD's library.")
    private @Nullable Path icd;

    @Option(
            names = "--library",
            paramLabel = "FILE",
            description = "Test this library instead of Cruller. libOpenCL.so.1 gives the installed platforms.")
    private @Nullable String library;

    @Option(names = "--platform", paramLabel = "NAME", description = "An index or a part of the name (default: 0).")
    private String platform = FIRST;

    @Option(names = "--device", paramLabel = "NAME", description = "An index or a part of the name (default: 0).")
    private String device = FIRST;

    @Mixin
    private SettingsOptions settings = new SettingsOptions();

    boolean isCruller() {
        return icd == null && library == null;
    }

    /** This process's environment, with the settings. */
    Map<String, String> environment() {
        Map<String, String> environment = new TreeMap<>(System.getenv());
        settings.export(environment);
        return environment;
    }

    /** Null if there is nothing to gather, or an {@code exec} around this command does it. */
    @Nullable
    Gathering gather(Map<String, String> environment, Consumer<String> printer) throws IOException {
        CheckSettings checks = settings.checks();
        boolean isWanted =
                !checks.outputs().isEmpty() || (!checks.isIdle() && !environment.containsKey(Gathering.VARIABLE));
        Gathering gathering = isCruller() && isWanted ? settings.gather(environment, printer) : null;
        // A suite provokes refusals and failures, and judges them itself.
        if (checks.has(Check.FAILURES)) {
            String named = checks.on().stream().map(Check::toString).collect(Collectors.joining(","));
            environment.put(Setting.CHECK.variable(), named + ",-" + Check.FAILURES);
        }
        return gathering;
    }

    Implementation in(Path scratch, Map<String, String> environment) {
        return isCruller()
                ? new Implementation(null, environment, () -> throughIcd(environment), platform, device)
                : Implementation.other(library, icd, environment, platform, device, scratch);
    }

    /** The variables that decide what is tested: Cruller's settings, and where a loader looks. */
    Map<String, String> variables() {
        Map<String, String> variables = environment();
        boolean loaderChooses = library != null && icd == null;
        variables
                .keySet()
                .removeIf(name -> !name.startsWith("CRULLER_") && !(loaderChooses && name.startsWith("OCL_ICD_")));
        return variables;
    }

    private static Map<String, String> throughIcd(Map<String, String> base) {
        try {
            Map<String, String> environment = new HashMap<>(base);
            Installation.icd().configure(environment);
            return environment;
        } catch (IOException e) {
            throw new ConformanceException(String.valueOf(e.getMessage()), e);
        }
    }

    List<String> words() {
        List<String> words = new ArrayList<>();
        if (icd != null) {
            words.add("--icd=" + icd);
        }
        if (library != null) {
            words.add("--library=" + library);
        }
        if (!platform.equals(FIRST)) {
            words.add("--platform=" + platform);
        }
        if (!device.equals(FIRST)) {
            words.add("--device=" + device);
        }
        return words;
    }
}
