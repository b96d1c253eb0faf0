package dev.cruller.frontend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.cruller.frontend.options.CompileOptions;
import dev.cruller.frontend.options.InvalidOptionsException;
import dev.cruller.frontend.options.Target;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.ir.text.IrVerifier;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Shorthand for the tests that go through the facade. */
public final class Builds {
    private Builds() {}

    public static BuildResult build(String source) {
        return build(source, "");
    }

    public static BuildResult build(String source, String options) {
        return Frontend.build(
                SourceFile.of("test.cl", source), options(options), Target.FULL, IncludeResolver.files(Path::of));
    }

    public static Unit compile(String name, String source) {
        return unit(Frontend.compile(
                SourceFile.of(name, source), CompileOptions.DEFAULT, Target.FULL, IncludeResolver.none()));
    }

    public static CompileOptions options(String options) {
        try {
            return CompileOptions.parse(options);
        } catch (InvalidOptionsException e) {
            throw new AssertionError(e);
        }
    }

    /** The verified unit of a build that must have had nothing to say. */
    public static Unit unit(BuildResult result) {
        assertEquals("", result.log());
        assertNotNull(result.unit());
        IrVerifier.verify(result.unit());
        return result.unit();
    }

    public static String resource(String name) {
        try (InputStream input = Builds.class.getResourceAsStream(name)) {
            return new String(input.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One case of a data file. */
    public record Case(String title, String source, String expected) {
        @Override
        public String toString() {
            return title;
        }
    }

    public static Stream<Case> cases(String name) {
        return Arrays.stream(resource(name).split("\n== ", -1)).skip(1).map(text -> {
            int title = text.indexOf('\n');
            int rule = text.indexOf("\n--\n");
            return new Case(
                    text.substring(0, title),
                    text.substring(title + 1, rule + 1),
                    text.substring(rule + 4).strip());
        });
    }
}
