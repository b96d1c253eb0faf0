package dev.cruller.findings.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a place in what was compiled is traced to a file. */
class RepositoryTest {
    private static final String KERNEL = "kernel void k(global int *a) {\n  a[0] = 1;\n}\n";

    @TempDir
    Path root;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }

    private String locate(Object name, String source, int line) {
        return Repository.at(root)
                .locate(name.toString(), source.getBytes(UTF_8))
                .position(line, 3)
                .place()
                .toString();
    }

    @Test
    void aCopyInABuildFolderLeadsToTheOriginal() throws IOException {
        write("src/main/resources/app/k.cl", KERNEL);
        Path copy = write("target/classes/app/k.cl", KERNEL);
        assertEquals("src/main/resources/app/k.cl:2:3", locate("app/k.cl", KERNEL, 2));
        assertEquals("src/main/resources/app/k.cl:2:3", locate(copy, KERNEL, 2));
    }

    @Test
    void aFileThatTheHostReadAndAddedToIsFound() throws IOException {
        write("kernels/k.cl", "\ufeff" + KERNEL.replace("\n", "\r\n"));
        String source = "#define N 4\n#define M 8\n" + KERNEL;
        assertEquals("kernels/k.cl:2:3", locate("<source>", source, 4));
        assertEquals("<source>:2:3", locate("<source>", source, 2));
    }

    @Test
    void aStringInTheHostsSourceIsFoundWithItsIndent() throws IOException {
        write(
                "Host.java",
                "class Host {\n    String source = \"\"\"\n"
                        + KERNEL.strip().indent(8).stripTrailing() + "\"\"\";\n}\n");
        assertEquals("Host.java:4:11", locate("<source>", KERNEL, 2));
    }

    @Test
    void betweenTwinsThereIsNoGuess() throws IOException {
        Path first = write("a/k.cl", KERNEL);
        write("b/k.cl", KERNEL);
        assertEquals("<source>:2:3", locate("<source>", KERNEL, 2));
        assertEquals("a/k.cl:2:3", locate(first, KERNEL, 2));
    }

    @Test
    void aHeaderThatTheHostPastedInKeepsItsOwnLines() throws IOException {
        String header = "float twice(float x) {\n    return 2 * x;\n}\n";
        write("include/twice.h", "#pragma once\n" + header);
        write("k.cl", "#define N 4\n#include \"twice.h\"\n" + KERNEL);
        String source = "#define N 4\n" + header + KERNEL;
        assertEquals("include/twice.h:3:3", locate("<source>", source, 3));
        assertEquals("k.cl:4:3", locate("<source>", source, 6));
    }

    @Test
    void aCachedProgramBinaryIsNoPlace() throws IOException {
        write("cache.kernel", "\177CRULLER\0\0\0\1" + KERNEL + "\0");
        assertEquals("<source>:2:3", locate("<source>", KERNEL, 2));
    }

    @Test
    void linesAreFoundUnderTheNamesThatDirectivesGave() {
        String source = "int a;\n#line 3 \"gone.cl\"\nint b;\n# 2 \"other.h\" 1\nint c;\n#line 1 \"gone.cl\"\nint d;\n";
        assertEquals(
                Map.of("gone.cl", List.of("int d;", "", "int b;"), "other.h", List.of("", "int c;")),
                RenamedLines.in(Map.of("<source>", source.getBytes(UTF_8))));
    }
}
