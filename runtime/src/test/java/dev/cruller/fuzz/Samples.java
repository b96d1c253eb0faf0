package dev.cruller.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.Context;
import dev.cruller.Program;
import dev.cruller.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Good input of each format, for a fuzzer to start from. Most of it is the other tests' data. */
final class Samples {
    private Samples() {}

    static List<byte[]> kernels() {
        return files("../cpu-backend/src/test/resources/kernels", ".cl").stream()
                .map(file -> new String(file, UTF_8)
                        .replaceAll("(?m)^\\s*//.*\\n", "")
                        .getBytes(UTF_8))
                .toList();
    }

    static List<byte[]> sources() {
        return Stream.of(kernels(), frontEnd(".cl"), frontEnd(".txt"))
                .flatMap(List::stream)
                .toList();
    }

    static List<byte[]> frontEnd(String suffix) {
        return files("../clc-frontend/src/test/resources", suffix);
    }

    static List<byte[]> options() {
        return Stream.of(
                        "-cl-std=CL2.0 -D N=4 -DT=\"unsigned int\" -U M_PI -I \"a b/inc\" -w -cl-opt-disable",
                        "-D \"F(x, ...)=x ## 1 + #x __VA_ARGS__\" -DN=F(2) -DC='a' -DS=\\\"s\\\" -Werror -O2 -g",
                        "-create-library -enable-link-options -cl-denorms-are-zero -cl-fast-relaxed-math")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    static List<byte[]> binaries() {
        try (Context context = Context.create()) {
            Program helper = context.compile(
                    Source.of("#include \"h.h\"\nint f() { return N; }").withHeader("h.h", "#define N 2"));
            Program caller = context.compile(Source.of("int f(); kernel void k(global int *p) { *p = f(); }"), "-w");
            Program library = context.link(List.of(helper), "-create-library");
            return Stream.of(
                            helper,
                            library,
                            context.link(List.of(library, caller)),
                            context.build("kernel void k() {}", "-DA=1"))
                    .map(Program::binary)
                    .toList();
        }
    }

    static List<byte[]> files(String folder, String suffix) {
        List<byte[]> contents = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(Path.of(folder))) {
            for (Path path : paths.filter(path -> path.toString().endsWith(suffix))
                    .sorted()
                    .toList()) {
                contents.add(Files.readAllBytes(path));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return contents;
    }
}
