package dev.cruller.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Something that Cruller parses. */
public enum Format {
    SOURCE(Samples::sources, Readers::source),
    KERNEL(Samples::kernels, Launcher::launch),
    OPTIONS(Samples::options, Readers::options),
    BINARY(Samples::binaries, Readers::binary),
    CAPTURE(Captures::manifests, Captures::replay),
    IR_TEXT(() -> Samples.frontEnd(".ir"), Readers::irText),
    PROFILE(() -> Samples.files("src/main/resources", ".profile"), Readers::profile);

    private static final Map<Format, List<byte[]>> SAMPLES = new ConcurrentHashMap<>();
    private static Format fuzzed;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Supplier<List<byte[]>> samples;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Consumer<byte[]> reader;

    Format(Supplier<List<byte[]>> samples, Consumer<byte[]> reader) {
        this.samples = samples;
        this.reader = reader;
    }

    List<byte[]> samples() {
        return SAMPLES.computeIfAbsent(this, _ -> samples.get());
    }

    /** Fails with the text that was read. */
    void read(byte[] input) {
        byte[] text = Edits.apply(input, samples());
        try {
            reader.accept(text);
        } catch (RuntimeException | Error e) {
            throw new AssertionError(e + "\nwhile reading:\n" + new String(text, ISO_8859_1), e);
        }
    }

    /** Called by Jazzer, with a format's name. */
    public static void fuzzerInitialize(String[] arguments) {
        fuzzed = valueOf(arguments[0]);
    }

    /** Called by Jazzer. */
    public static void fuzzerTestOneInput(byte[] input) {
        fuzzed.read(input);
    }
}
