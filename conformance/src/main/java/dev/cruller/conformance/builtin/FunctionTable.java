package dev.cruller.conformance.builtin;

import dev.cruller.conformance.TextFiles;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Reads checks of floating-point functions from a table. A section is a heading and its rows:
 *
 * <pre>
 * = ldexp | T(TI) | ldexp(a, b) | half:0 float:0 double:0
 * 1.5 3 -> 12
 * </pre>
 *
 * <p>The heading has the check's name, the signature, the expression, and each type with its limit in ULP; 0 means
 * correctly rounded. In a signature {@code T} is the floating type, {@code I} is int and {@code B} is the result of a
 * comparison. Sections of one name make one check. A row is left out for a type that cannot hold its arguments
 * exactly, or in which it involves a subnormal number.
 */
final class FunctionTable {
    private record Section(String signature, String expression, String limits, List<String> rows) {}

    private FunctionTable() {}

    static List<BuiltInCase> checks(String resource) {
        Map<String, List<Section>> byName = new LinkedHashMap<>();
        List<String> rows = new ArrayList<>();
        for (String line :
                TextFiles.resource(FunctionTable.class, resource).lines().toList()) {
            if (line.startsWith("= ")) {
                String[] fields = line.substring(2).split(" \\| ", -1);
                rows = new ArrayList<>();
                byName.computeIfAbsent(fields[0], _ -> new ArrayList<>())
                        .add(new Section(fields[1], fields[2], fields[3], rows));
            } else if (!line.isBlank() && !line.startsWith("#")) {
                rows.add(line);
            }
        }
        List<BuiltInCase> checks = new ArrayList<>();
        byName.forEach((name, sections) -> {
            int turn = checks.size();
            checks.add(new BuiltInCase(name, s -> OverloadKernel.check(s, overloads(sections, turn))));
        });
        return checks;
    }

    private static List<Overload> overloads(List<Section> sections, int turn) {
        List<Overload> overloads = new ArrayList<>();
        for (Section section : sections) {
            for (String limit : section.limits().split(" ", -1)) {
                Scalar type = Scalar.named(limit.substring(0, limit.indexOf(':')));
                double ulps = Double.parseDouble(limit.substring(limit.indexOf(':') + 1));
                overloads.add(overload(section, type, ulps, 1));
                overloads.add(overload(section, type, ulps, Overload.vectorWidth(turn + overloads.size())));
            }
        }
        return overloads;
    }

    private static Overload overload(Section section, Scalar floating, double ulps, int width) {
        char resultLetter = section.signature().charAt(0);
        Scalar result = resultLetter == 'T'
                ? floating
                : resultLetter == 'B' && width > 1 ? Scalar.integer(floating.bits, true) : Scalar.INT;
        List<Scalar> parameters = section.signature()
                .chars()
                .skip(2)
                .takeWhile(letter -> letter != ')')
                .mapToObj(letter -> letter == 'T' ? floating : Scalar.INT)
                .toList();
        List<Sample> samples = new ArrayList<>();
        for (String row : section.rows()) {
            String[] words = row.split(" ", -1);
            String wanted = words[words.length - 1];
            boolean fits = IntStream.range(0, parameters.size()).allMatch(i -> holds(parameters.get(i), words[i]));
            if (fits && !(result.isFloating() && result.isSubnormal(number(wanted)))) {
                List<Long> arguments = IntStream.range(0, parameters.size())
                        .mapToObj(i -> parameters.get(i).parse(words[i]))
                        .toList();
                boolean allBits = resultLetter == 'B' && width > 1;
                samples.add(new Sample(arguments, expected(result, allBits ? "-" + wanted : wanted, ulps)));
            }
        }
        return new Overload(section.expression(), result, parameters, width, samples);
    }

    private static double number(String text) {
        return Scalar.DOUBLE.toDouble(Scalar.DOUBLE.parse(text));
    }

    private static boolean holds(Scalar type, String text) {
        return !type.isFloating()
                || (Double.compare(type.toDouble(type.parse(text)), number(text)) == 0
                        && !type.isSubnormal(number(text)));
    }

    private static Sample.Expected expected(Scalar type, String text, double ulps) {
        long rounded = type.parse(text);
        boolean exact =
                !type.isFloating() || ulps == 0 || number(text) == 0 || !Double.isFinite(type.toDouble(rounded));
        return exact ? new Sample.Exactly(rounded) : new Sample.Within(new BigDecimal(text), ulps);
    }
}
