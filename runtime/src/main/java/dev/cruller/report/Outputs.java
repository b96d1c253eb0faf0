package dev.cruller.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a run writes at its end; null for each that it does not.
 *
 * @param coverage a folder
 * @param suppressions a file to add rules to
 */
public record Outputs(
        @Nullable Path sarif,
        @Nullable Path coverage,
        @Nullable Path suppressions) {
    public static final Outputs NONE = new Outputs(null, null, null);

    private static final String LCOV = "lcov.info";

    public boolean isEmpty() {
        return sarif == null && coverage == null && suppressions == null;
    }

    /** Refuses now, and not after a long run, what will not be writable. */
    void prepare() {
        if (suppressions != null) {
            Suppressions.readIfPresent(suppressions);
        }
        for (Path file : Stream.of(sarif, suppressions, coverage == null ? null : coverage.resolve(LCOV))
                .toList()) {
            if (file != null) {
                makeFolderOf(file);
                if (Files.isDirectory(file)) {
                    throw new ReportException("cannot write " + file + ": it is a folder");
                }
            }
        }
    }

    void write(List<Finding> findings, List<FileCoverage> covered, Repository repository) {
        if (sarif != null) {
            write(sarif, Sarif.of(findings).getBytes(UTF_8));
        }
        if (coverage != null) {
            StringBuilder lcov = new StringBuilder();
            for (FileCoverage file : covered) {
                String path = file.name();
                if (!file.source().isFile() && !file.source().lines().isEmpty()) {
                    // Readers of LCOV open each file, so a source that has none gets one.
                    Path copy = coverage.resolve("sources").resolve(path);
                    write(copy, file.source().bytes());
                    path = repository.nameOf(copy);
                }
                lcov.append(Lcov.of(file, path));
            }
            write(coverage.resolve(LCOV), lcov.toString().getBytes(UTF_8));
            write(coverage.resolve("index.html"), CoveragePage.of(covered).getBytes(UTF_8));
        }
        if (suppressions != null) {
            write(suppressions, Suppressions.readIfPresent(suppressions).extendedBy(findings));
        }
    }

    private static void write(Path file, byte[] bytes) {
        makeFolderOf(file);
        try {
            Files.write(file, bytes);
        } catch (IOException e) {
            throw new ReportException("write", file, e);
        }
    }

    private static void makeFolderOf(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        try {
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new ReportException("write", file, e);
        }
    }
}
