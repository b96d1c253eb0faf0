package dev.cruller.conformance.suite;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.TextFiles;
import dev.cruller.conformance.opencl.Cl;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A program of the CTS with its arguments: one row of a CSV list.
 *
 * @param program its path below {@code test_conformance}, with slashes
 * @param arguments options and names of tests, mixed
 */
record CtsRow(String program, List<String> arguments, long deviceTypes) {
    private static final Map<String, Integer> DEVICE_TYPES = Map.of(
            "CL_DEVICE_TYPE_CPU", Cl.DEVICE_TYPE_CPU,
            "CL_DEVICE_TYPE_GPU", Cl.DEVICE_TYPE_GPU,
            "CL_DEVICE_TYPE_ACCELERATOR", Cl.DEVICE_TYPE_ACCELERATOR,
            "CL_DEVICE_TYPE_DEFAULT", Cl.DEVICE_TYPE_DEFAULT);

    private static final Pattern FIELD = Pattern.compile("\\G\\s*(?:\"((?:[^\"]|\"\")*+)\"\\s*|([^,]*))(?:,|$)");

    /** Reads rows of the form {@code [device type,] title, program arguments}. */
    static List<CtsRow> read(Path csv) {
        List<CtsRow> rows = new ArrayList<>();
        List<String> lines = TextFiles.read(csv).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            List<String> fields = fields(lines.get(i));
            if (!fields.isEmpty() && !fields.getFirst().startsWith("#")) {
                rows.add(parse(fields, csv + ":" + (i + 1) + ": "));
            }
        }
        return rows;
    }

    private static List<String> fields(String line) {
        return FIELD.matcher(line)
                .results()
                .map(field -> field.group(1) != null ? field.group(1).replace("\"\"", "\"") : field.group(2))
                .map(String::strip)
                .filter(field -> !field.isEmpty())
                .toList();
    }

    private static CtsRow parse(List<String> fields, String place) {
        List<String> words = List.of(fields.getLast().split("\\s+", -1));
        String program = words.getFirst().replace('\\', '/');
        if (fields.size() < 2 || fields.size() > 3 || !program.matches("[\\w.-]+(/[\\w.-]+)+")) {
            throw new ConformanceException(
                    place + "expected '[device type,] title, folder/program arguments' with commas between,"
                            + " but found '" + String.join(",", fields) + "'");
        }
        long types = Cl.DEVICE_TYPE_ALL;
        if (fields.size() == 3) {
            Integer type = DEVICE_TYPES.get(fields.getFirst());
            if (type == null) {
                throw new ConformanceException(
                        place + "'" + fields.getFirst() + "' is none of " + new TreeSet<>(DEVICE_TYPES.keySet()));
            }
            types = type;
        }
        return new CtsRow(program, words.subList(1, words.size()), types);
    }

    /** The start of its tests' names. */
    String folder() {
        return "cts/" + program.substring(0, program.lastIndexOf('/'));
    }
}
