package dev.cruller.conformance.suite;

import static java.util.Objects.requireNonNull;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.NamePattern;
import dev.cruller.conformance.opencl.Cl;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A build of the Khronos CTS. Each of its programs is asked for the names of its tests. */
public final class CtsSuite {
    /** These programs read their options backwards from the end of the command, and stop at a test's name. */
    private static final Pattern OPTIONS_LAST = Pattern.compile("test_(c11_atomics|gl)(\\.exe)?");

    private final Path root;
    private final @Nullable Path list;
    private final List<String> extraOptions;
    private final Function<List<String>, List<String>> output;
    private final Map<Path, List<String>> listed = new HashMap<>();

    /**
     * Takes the build folder, or its {@code test_conformance}.
     *
     * @param list a CSV list; without one, every built program runs with no options
     * @param extraOptions options for every program, which are no part of the tests' names
     * @param output runs a command and gives the lines that it printed
     */
    public CtsSuite(
            Path build, @Nullable Path list, List<String> extraOptions, Function<List<String>, List<String>> output) {
        if (!Files.isDirectory(build)) {
            throw new ConformanceException("the CTS folder " + build + " does not exist");
        }
        Path nested = build.resolve("test_conformance");
        this.root = (Files.isDirectory(nested) ? nested : build).toAbsolutePath();
        this.list = list == null ? null : locate(list);
        this.extraOptions = extraOptions;
        this.output = output;
    }

    /** A list is a file, or the short name of one that comes with the CTS. */
    private Path locate(Path list) {
        return Stream.of(list, root.resolve(list), root.resolve("opencl_conformance_tests_" + list + ".csv"))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(list);
    }

    List<TestCase> tests(Selection selection) {
        return (list == null ? builtPrograms() : CtsRow.read(list))
                .stream()
                        .filter(row -> selection.reaches(row.folder()))
                        .flatMap(this::tests)
                        .toList();
    }

    private List<CtsRow> builtPrograms() {
        try (Stream<Path> files = Files.walk(root, 5, FileVisitOption.FOLLOW_LINKS)) {
            List<CtsRow> rows = files.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                    .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .filter(path -> path.matches(".+/test_\\w+(\\.exe)?"))
                    .sorted()
                    .map(path -> new CtsRow(path, List.of(), Cl.DEVICE_TYPE_ALL))
                    .toList();
            if (rows.isEmpty()) {
                throw new ConformanceException("there is no built test_* program in the folders of " + root);
            }
            return rows;
        } catch (IOException e) {
            throw ConformanceException.cannot("search", root, e);
        } catch (UncheckedIOException e) {
            throw ConformanceException.cannot("search", root, requireNonNull(e.getCause()));
        }
    }

    private Stream<TestCase> tests(CtsRow row) {
        Path program = root.resolve(row.program());
        if (!Files.isExecutable(program)) {
            return Stream.of(new TestCase.Unlisted(row.folder(), row.program() + " is not built"));
        }
        List<String> names = listed.computeIfAbsent(program, this::names);
        if (names.isEmpty()) {
            return Stream.of(new TestCase.Unlisted(row.folder(), row.program() + " --list named no test"));
        }
        Map<Boolean, List<String>> byIsTest = row.arguments().stream()
                .collect(Collectors.partitioningBy(
                        word -> word.equals("all") || word.endsWith("*") || names.contains(word)));
        List<String> wanted = requireNonNull(byIsTest.get(true));
        List<String> rowOptions = requireNonNull(byIsTest.get(false));
        String suffix = rowOptions.isEmpty() ? "" : "@" + String.join(",", rowOptions);
        List<String> options =
                Stream.concat(extraOptions.stream(), rowOptions.stream()).toList();
        List<TestCase> tests = names.stream()
                .filter(name -> wanted.isEmpty()
                        || wanted.stream().anyMatch(word -> word.equals("all") || new NamePattern(word).matches(name)))
                .<TestCase>map(name -> new TestCase.Cts(
                        row.folder() + "/" + name + suffix,
                        program,
                        arguments(program, options, name, names),
                        name,
                        row.deviceTypes()))
                .toList();
        return tests.isEmpty()
                ? Stream.of(
                        new TestCase.Unlisted(row.folder(), row.program() + " has no test " + String.join(" ", wanted)))
                : tests.stream();
    }

    /** A lone test goes unnamed: {@code conversions} would take its name for a conversion, run none, and pass. */
    private static List<String> arguments(Path program, List<String> options, String test, List<String> names) {
        List<String> words = new ArrayList<>(options);
        if (names.size() > 1) {
            words.add(OPTIONS_LAST.matcher(program.getFileName().toString()).matches() ? 0 : words.size(), test);
        }
        return List.copyOf(words);
    }

    private List<String> names(Path program) {
        return output.apply(List.of(program.toString(), "--list")).stream()
                .filter(line -> line.matches("\\t\\w\\S*\\s*"))
                .map(String::strip)
                .toList();
    }
}
