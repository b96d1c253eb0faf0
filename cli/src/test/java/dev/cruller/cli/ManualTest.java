package dev.cruller.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's links lead somewhere, and the files that it shows are the ones that CI builds. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Path README = ROOT.resolve("README.md");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]*)(?:#([^)]*))?\\)");

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(pages());
        pages.addAll(List.of(README, ROOT.resolve("CHANGELOG.md")));
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (Matcher link = LOCAL_LINK.matcher(prose(page)); link.find(); ) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page + " " + link.group());
                }
            }
        }
        assertEquals(List.of(), broken);
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        String readme = Files.readString(README);
        for (Path page : pages()) {
            assertTrue(readme.contains("](docs/" + page.getFileName() + ")"), page.toString());
        }
    }

    @Test
    void theExampleBuildsAreShownWhole() throws IOException {
        String page = Files.readString(ROOT.resolve("docs/installing.md"));
        for (String build : List.of("pom.xml", "build.gradle.kts")) {
            assertTrue(page.contains(Files.readString(ROOT.resolve("examples/project/" + build))), build);
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?s)```.*?```", "");
    }

    private static List<String> anchors(Path page) throws IOException {
        return prose(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
