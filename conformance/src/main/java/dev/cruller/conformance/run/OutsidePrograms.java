package dev.cruller.conformance.run;

import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.TestedDevice;
import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.suite.TestCase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Runs the programs of piglit and the CTS, and reads their verdicts. */
record OutsidePrograms(Map<String, String> environment, TestedDevice device, Duration limit) {
    private static final Pattern PIGLIT_RESULT = Pattern.compile("PIGLIT: \\{\"result\": \"(\\w+)\"");
    private static final Pattern COMPLAINT = Pattern.compile("(?i)\\b(error|fail(ed|s|ure)?|unexpected|expecting)\\b");
    private static final Pattern EXCUSE = Pattern.compile("(?i)skip|not supported|not support|requires");
    private static final int LONGEST_MESSAGE = 200;

    Outcome run(TestCase.Piglit test) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("PIGLIT_CL_PLATFORM", device.platform());
        variables.put("PIGLIT_CL_DEVICE", device.name());
        try (Subprocess child = new Subprocess(test.command(), variables, null)) {
            if (!child.awaitExit(limit)) {
                return child.timedOut(limit);
            }
            String output = child.takeOutput();
            return judge(child, false, output, lastMatch(PIGLIT_RESULT, output));
        }
    }

    /** Runs tests that have the same program and options in one process, and gives an outcome for each. */
    List<Outcome> run(List<TestCase.Cts> tests) {
        TestCase.Cts first = tests.getFirst();
        if ((first.deviceTypes() & device.type()) == 0) {
            return Collections.nCopies(tests.size(), Outcome.skip("the list has it for another type of device"));
        }
        List<String> names = tests.stream().map(TestCase.Cts::test).toList();
        List<String> command = new ArrayList<>(List.of(first.program().toString()));
        command.addAll(first.argumentsFor(names));
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("CL_PLATFORM_INDEX", Integer.toString(device.platformIndex()));
        Map<String, String> choice =
                Map.of("CL_DEVICE_INDEX", Integer.toString(device.index()), "CL_DEVICE_TYPE", "CL_DEVICE_TYPE_ALL");
        if (first.choosesItsDevices()) {
            variables.keySet().removeAll(choice.keySet());
        } else {
            variables.putAll(choice);
        }
        try (Scratch scratch = Scratch.create()) {
            Path results = scratch.folder().resolve("results.json");
            variables.put("CL_CONFORMANCE_RESULTS_FILENAME", results.toString());
            // Some programs look for their kernels in the current folder.
            try (Subprocess child =
                    new Subprocess(command, variables, first.program().getParent())) {
                Duration allowed = limit.multipliedBy(tests.size());
                if (!child.awaitExit(allowed)) {
                    return Collections.nCopies(tests.size(), child.timedOut(allowed));
                }
                String stored = Files.exists(results) ? TextFiles.read(results) : "";
                String output = child.takeOutput();
                List<String> verdicts =
                        names.stream().map(name -> verdict(name, stored)).toList();
                return IntStream.range(0, names.size())
                        .mapToObj(i -> judge(
                                child,
                                verdicts.contains("fail"),
                                names.size() == 1 ? output : from(names.get(i), output),
                                verdicts.get(i)))
                        .toList();
            }
        }
    }

    /** Not parsed as JSON: the CTS does not escape the command line that it writes there. */
    private static String verdict(String test, String results) {
        return lastMatch(Pattern.compile("\"" + Pattern.quote(test) + "\": \"(pass|fail|skip)\""), results);
    }

    /** The CTS announces each test with a line of its own. */
    private static String from(String test, String output) {
        return output.substring(output.indexOf("\n" + test + "...\n") + 1);
    }

    /** A pass counts only if the process then ended well, or with a status that a failed test explains. */
    private static Outcome judge(Subprocess child, boolean oneFailed, String output, String verdict) {
        int status = child.exitStatus();
        boolean endedWell = status == 0 || (status == 1 && oneFailed);
        if (endedWell && verdict.equals("pass")) {
            return Outcome.PASS;
        }
        if (endedWell && verdict.equals("skip")) {
            return Outcome.skip(firstLine(EXCUSE, output, "the test does not apply"));
        }
        if (status != 0 && status != 1 && status != 255) {
            return child.crashed(output);
        }
        return Outcome.fail(
                firstLine(COMPLAINT, output, "exit status " + status + ", verdict '" + verdict + "'"), output);
    }

    private static String lastMatch(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).reduce("", (_, last) -> last);
    }

    private static String firstLine(Pattern pattern, String output, String otherwise) {
        String line = output.lines()
                .filter(pattern.asPredicate())
                .findFirst()
                .orElse(otherwise)
                .strip();
        return line.substring(0, Math.min(line.length(), LONGEST_MESSAGE));
    }
}
