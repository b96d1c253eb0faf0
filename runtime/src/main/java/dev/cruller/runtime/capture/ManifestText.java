package dev.cruller.runtime.capture;

import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.capture.Manifest.Block;
import dev.cruller.runtime.capture.Manifest.Value;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A manifest as a properties file. docs/failures.md describes the keys. */
final class ManifestText {
    private static final String VERSION_KEY = "cruller-capture";
    private static final String DEFAULT_QUEUE = "default-queue";
    private static final String RIGHTS = ".rights";
    /** Version 2 differs only in that its program may hold SPIR-V, and it may have device queues. */
    private static final List<String> VERSIONS = List.of("1", "2");

    private final Properties properties = new Properties();

    private ManifestText() {}

    static String format(Manifest manifest, int version) throws IOException {
        Properties out = new Properties();
        NdRange range = manifest.range();
        out.setProperty(VERSION_KEY, Integer.toString(hasQueues(manifest) ? 2 : version));
        out.setProperty("kernel", manifest.kernel());
        out.setProperty("failure", manifest.failure());
        out.setProperty("dimensions", Integer.toString(range.dimensions()));
        out.setProperty("offset", format(range.offset()));
        out.setProperty("global", format(range.global()));
        out.setProperty("local", format(range.local()));
        out.setProperty("profile", manifest.profile());
        manifest.settings().forEach((name, value) -> out.setProperty("setting." + name, value));
        for (int i = 0; i < manifest.blocks().size(); i++) {
            Block block = manifest.blocks().get(i);
            out.setProperty(
                    "block." + i,
                    words(block.kind().name().toLowerCase(Locale.ROOT), block.address(), block.size(), block.name()));
            if (block.rights() != Checking.Rights.READ_WRITE) {
                out.setProperty("block." + i + RIGHTS, format(block.rights()));
            }
        }
        for (int i = 0; i < manifest.arguments().size(); i++) {
            out.setProperty("argument." + i, format(manifest.arguments().get(i)));
        }
        if (manifest.defaultQueue() instanceof Value queue) {
            out.setProperty(DEFAULT_QUEUE, format(queue));
        }
        StringWriter text = new StringWriter();
        out.store(text, null);
        return text.toString();
    }

    private static String format(Checking.Rights rights) {
        return rights.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static boolean hasQueues(Manifest manifest) {
        return manifest.defaultQueue() != null
                || manifest.arguments().stream().anyMatch(Value.OnDeviceQueue.class::isInstance);
    }

    private static String format(Extent extent) {
        return words(extent.x(), extent.y(), extent.z());
    }

    private static String format(Value value) {
        return switch (value) {
            case Value.Plain(String hex) -> words("value", hex);
            case Value.Local(long size) -> words("local", size);
            case Value.Sampler(int bits) -> words("sampler", bits);
            case Value.OnDeviceQueue(long number, long size) -> words("queue", number, size);
            case Value.Null() -> "null";
            case Value.Pointer(long address, long size, long offset, long flags) ->
                words("pointer", address, size, offset, flags);
            case Value.Image(long address, long flags, ClImageFormat format, ImageLayout shape) ->
                words(
                        "image",
                        address,
                        flags,
                        format.order(),
                        format.type(),
                        shape.type(),
                        shape.width(),
                        shape.height(),
                        shape.depth(),
                        shape.layers(),
                        shape.rowPitch(),
                        shape.slicePitch());
        };
    }

    private static String words(Object... words) {
        return Stream.of(words)
                .map(String::valueOf)
                .collect(Collectors.joining(" "))
                .strip();
    }

    /** Checks the form. Whether the values make a launch is for the calls that replay it to say. */
    static Manifest parse(String text) throws IOException {
        ManifestText parser = new ManifestText();
        try {
            parser.properties.load(new StringReader(text));
        } catch (IllegalArgumentException e) {
            throw new IOException("its manifest has a bad escape", e);
        }
        return parser.manifest();
    }

    private Manifest manifest() throws IOException {
        if (!VERSIONS.contains(text(VERSION_KEY))) {
            throw new IOException("it has format version " + text(VERSION_KEY) + ", and this release reads up to "
                    + VERSIONS.getLast());
        }
        Map<String, String> settings = new LinkedHashMap<>();
        for (String name : Manifest.SETTINGS) {
            if (properties.containsKey("setting." + name)) {
                settings.put(name, text("setting." + name));
            }
        }
        List<Block> blocks = new ArrayList<>();
        while (properties.containsKey("block." + blocks.size())) {
            blocks.add(block("block." + blocks.size()));
        }
        List<Value> arguments = new ArrayList<>();
        while (properties.containsKey("argument." + arguments.size())) {
            arguments.add(value("argument." + arguments.size()));
        }
        long dimensions = numbers("dimensions", 0, 1)[0];
        if (dimensions < 1 || dimensions > 3) {
            throw malformed("dimensions");
        }
        NdRange range = new NdRange((int) dimensions, extent("offset"), extent("global"), extent("local"));
        return new Manifest(
                text("kernel"),
                text("failure"),
                range,
                settings,
                text("profile"),
                blocks,
                arguments,
                properties.containsKey(DEFAULT_QUEUE) ? queue(DEFAULT_QUEUE) : null);
    }

    private Block block(String key) throws IOException {
        String[] words = text(key).split(" ", 4);
        long[] place = numbers(key, 1, 2);
        for (Block.Kind kind : Block.Kind.values()) {
            if (kind.name().equalsIgnoreCase(words[0]) && place[0] > 0 && place[1] >= 0 && place[0] + place[1] > 0) {
                return new Block(kind, place[0], place[1], words.length > 3 ? words[3] : "", rights(key + RIGHTS));
            }
        }
        throw malformed(key);
    }

    private Checking.Rights rights(String key) throws IOException {
        String given = properties.getProperty(key, format(Checking.Rights.READ_WRITE));
        return Stream.of(Checking.Rights.values())
                .filter(rights -> format(rights).equals(given))
                .findAny()
                .orElseThrow(() -> malformed(key));
    }

    private Value value(String key) throws IOException {
        String[] words = text(key).split(" ", 2);
        return switch (words[0]) {
            case "value" -> {
                String hex = words.length > 1 ? words[1] : "";
                if (hex.length() % 2 != 0 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
                    throw malformed(key);
                }
                yield new Value.Plain(hex);
            }
            case "local" -> new Value.Local(numbers(key, 1, 1)[0]);
            case "sampler" -> new Value.Sampler((int) numbers(key, 1, 1)[0]);
            case "queue" -> queue(key);
            case "null" -> new Value.Null();
            case "pointer" -> {
                long[] n = numbers(key, 1, 4);
                yield new Value.Pointer(n[0], n[1], n[2], n[3]);
            }
            case "image" -> {
                long[] n = numbers(key, 1, 11);
                yield new Value.Image(
                        n[0],
                        n[1],
                        new ClImageFormat((int) n[2], (int) n[3]),
                        new ImageLayout((int) n[4], n[5], n[6], n[7], n[8], n[9], n[10]));
            }
            default -> throw malformed(key);
        };
    }

    private Value.OnDeviceQueue queue(String key) throws IOException {
        long[] n = numbers(key, 1, 2);
        return new Value.OnDeviceQueue(n[0], n[1]);
    }

    private Extent extent(String key) throws IOException {
        long[] sizes = numbers(key, 0, 3);
        return new Extent(sizes[0], sizes[1], sizes[2]);
    }

    private long[] numbers(String key, int firstWord, int count) throws IOException {
        try {
            long[] numbers = Stream.of(text(key).split(" ", -1))
                    .skip(firstWord)
                    .limit(count)
                    .mapToLong(Long::parseLong)
                    .toArray();
            if (numbers.length < count) {
                throw malformed(key);
            }
            return numbers;
        } catch (NumberFormatException e) {
            throw malformed(key);
        }
    }

    private String text(String key) throws IOException {
        String text = properties.getProperty(key);
        if (text == null) {
            throw new IOException("its manifest has no " + key);
        }
        return text;
    }

    private static IOException malformed(String key) {
        return new IOException("its manifest has a bad " + key);
    }
}
