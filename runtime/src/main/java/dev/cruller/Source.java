package dev.cruller;

import dev.cruller.findings.files.FileFailures;
import dev.cruller.findings.files.FileNames;
import dev.cruller.frontend.source.IncludeResolver;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.api.Programs;
import dev.cruller.spirv.SpirvProgram;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * OpenCL C source, with the places where its includes are found, or a SPIR-V module. A file or a resource may hold
 * either. Each {@code with} method gives a changed copy.
 *
 * <p>An include is looked for beside the file that names it, among the {@linkplain #withHeader given headers}, and in
 * the {@linkplain #withIncludeFolder include folders}.
 */
public final class Source {
    private final SourceFile file;
    private final IncludeResolver includes;
    private final String options;
    private final Map<Integer, Object> constants;

    private Source(SourceFile file, IncludeResolver includes) {
        this(file, includes, "", Map.of());
    }

    private Source(SourceFile file, IncludeResolver includes, String options, Map<Integer, Object> constants) {
        this.file = file;
        this.includes = includes;
        this.options = options;
        this.constants = constants;
    }

    /** Source text, which messages call {@code <source>}. */
    public static Source of(String text) {
        return of("<source>", text);
    }

    /** Source text, with a name for messages. */
    public static Source of(String name, String text) {
        return new Source(SourceFile.of(name, text), Programs.FILES);
    }

    /** A SPIR-V module, with a name for messages. */
    public static Source spirv(String name, byte[] module) {
        return new Source(SourceFile.of(name, module.clone()), IncludeResolver.none());
    }

    /**
     * The source in a file, which is read now.
     *
     * @throws UncheckedIOException if it cannot be read
     */
    public static Source file(Path path) {
        try (InputStream input = Files.newInputStream(FileNames.absolute(path))) {
            return new Source(SourceFile.read(path.toString(), input), Programs.FILES);
        } catch (IOException e) {
            throw unreadable(path.toString(), e);
        }
    }

    /**
     * The source in a class-path resource. Its includes may be resources too.
     *
     * @param name as for {@link Class#getResource}: in the package of {@code neighbour}, unless it starts with a slash
     * @throws UncheckedIOException if it cannot be read
     */
    public static Source resource(Class<?> neighbour, String name) {
        String folder = neighbour.getPackageName().isEmpty()
                ? ""
                : neighbour.getPackageName().replace('.', '/') + "/";
        String path = name.startsWith("/") ? name.substring(1) : folder + name;
        try (InputStream input = neighbour.getResourceAsStream(name)) {
            if (input == null) {
                throw new IOException("no such resource on the class path");
            }
            ClassLoader loader =
                    Objects.requireNonNullElse(neighbour.getClassLoader(), ClassLoader.getSystemClassLoader());
            return new Source(
                    SourceFile.read(path, input),
                    IncludeResolver.classPath(loader).or(Programs.FILES));
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    /** Adds a header that {@code #include} finds by this name. */
    public Source withHeader(String name, String text) {
        IncludeResolver header = IncludeResolver.embedded(Map.of(name, text.getBytes(StandardCharsets.UTF_8)));
        return new Source(file, header.or(includes), options, constants);
    }

    /** Adds a folder to look for includes in, as {@code -I} does. */
    public Source withIncludeFolder(Path folder) {
        return withOption("-I", folder.toString());
    }

    /** Defines a macro, as {@code -D} does. The value is the text of {@code String.valueOf(value)}. */
    public Source withMacro(String name, Object value) {
        return withOption("-D", name + "=" + value);
    }

    /** Sets a specialization constant of a SPIR-V module to a number or a {@code Boolean}. */
    public Source withConstant(int id, Object value) {
        Map<Integer, Object> more = new HashMap<>(constants);
        more.put(id, value instanceof Boolean truth ? Integer.valueOf(truth ? 1 : 0) : value);
        return new Source(file, includes, options, more);
    }

    /** The name that messages use. */
    @Override
    public String toString() {
        return file.name();
    }

    SourceFile contents() {
        return file;
    }

    boolean isModule() {
        return SpirvProgram.isModule(file.bytes()) || file.name().endsWith(".spv");
    }

    Map<Integer, Object> constants() {
        return constants;
    }

    IncludeResolver includes() {
        return includes;
    }

    String optionsWith(String... more) {
        return (options + " " + String.join(" ", more)).strip();
    }

    private Source withOption(String option, String value) {
        return new Source(
                file, includes, options + " " + option + " \"" + value.replace("\"", "\\\"") + "\"", constants);
    }

    private static UncheckedIOException unreadable(String name, IOException cause) {
        return new UncheckedIOException("cannot read " + name + ": " + FileFailures.reason(cause), cause);
    }
}
