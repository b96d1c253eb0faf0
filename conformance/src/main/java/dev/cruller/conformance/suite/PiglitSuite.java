package dev.cruller.conformance.suite;

import dev.cruller.conformance.ConformanceException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the list of OpenCL tests that a piglit installation carries. */
final class PiglitSuite {
    private static final String LIST = "tests/cl.xml.gz";
    private static final Pattern PYTHON_STRING = Pattern.compile("'([^']*)'");

    private PiglitSuite() {}

    /** Debian's folder, {@code /usr/lib/ARCHITECTURE/piglit}. */
    static Path installed() {
        File[] folders = new File("/usr/lib").listFiles();
        return Arrays.stream(folders == null ? new File[0] : folders)
                .map(folder -> folder.toPath().resolve("piglit"))
                .filter(folder -> Files.exists(folder.resolve(LIST)))
                .min(Comparator.naturalOrder())
                .orElseThrow(() -> new ConformanceException(
                        "piglit was not found: install it (Debian: apt install piglit) or give --piglit DIR"));
    }

    static List<TestCase> tests(Path home) {
        Path list = home.resolve(LIST);
        try (InputStream in = new GZIPInputStream(Files.newInputStream(list))) {
            XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
            factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            return read(factory.createXMLStreamReader(in), home.toAbsolutePath());
        } catch (IOException e) {
            throw ConformanceException.cannot("read", list, e);
        } catch (XMLStreamException e) {
            throw new ConformanceException(list + " is not a list of piglit tests: " + e.getMessage(), e);
        }
    }

    private static List<TestCase> read(XMLStreamReader xml, Path home) throws XMLStreamException {
        List<TestCase> tests = new ArrayList<>();
        String name = "";
        while (xml.hasNext()) {
            if (xml.next() != XMLStreamConstants.START_ELEMENT) {
                continue;
            }
            String key = attribute(xml, "name");
            List<String> words = PYTHON_STRING
                    .matcher(attribute(xml, "value"))
                    .results()
                    .map(match -> match.group(1))
                    .toList();
            if (xml.getLocalName().equals("Test")) {
                name = "piglit/" + key.replace('@', '/').replace(' ', '-');
            } else if (key.equals("filename") && !words.isEmpty()) {
                tests.add(test(
                        name,
                        home,
                        "cl-program-tester",
                        List.of(home.resolve(words.getFirst()).toString())));
            } else if (key.equals("command") && !words.isEmpty()) {
                tests.add(test(name, home, words.getFirst(), words.subList(1, words.size())));
            }
        }
        return tests;
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    private static TestCase test(String name, Path home, String program, List<String> arguments) {
        String path = home.resolve("bin").resolve(program).toString();
        return new TestCase.Piglit(
                name, Stream.concat(Stream.of(path), arguments.stream()).toList());
    }
}
