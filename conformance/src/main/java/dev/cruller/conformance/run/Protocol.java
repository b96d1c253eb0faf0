package dev.cruller.conformance.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.TestedDevice;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A worker reads one test's name a line. It answers on standard output, which the platform also writes to, with a
 * marked line of fields. Its first answer describes the device, or is the one message that says why there is none.
 */
final class Protocol {
    static final String MARK = "@@cruller-conformance ";
    private static final int LONGEST_FIELD = 4000;

    private Protocol() {}

    static String encode(Object... fields) {
        return Arrays.stream(fields)
                .map(String::valueOf)
                .map(field -> URLEncoder.encode(field.substring(0, Math.min(field.length(), LONGEST_FIELD)), UTF_8))
                .collect(Collectors.joining("&", "\n" + MARK, "\n"));
    }

    static List<String> decode(String line) {
        return Arrays.stream(line.substring(MARK.length()).strip().split("&", -1))
                .map(field -> URLDecoder.decode(field, UTF_8))
                .toList();
    }

    static String encode(TestedDevice d) {
        return encode(d.platformIndex(), d.platform(), d.index(), d.name(), d.version(), d.driver(), d.type());
    }

    static TestedDevice device(List<String> fields) {
        if (fields.size() == 1) {
            throw new ConformanceException(fields.getFirst());
        }
        return new TestedDevice(
                Integer.parseInt(fields.get(0)),
                fields.get(1),
                Integer.parseInt(fields.get(2)),
                fields.get(3),
                fields.get(4),
                fields.get(5),
                Long.parseLong(fields.get(6)));
    }
}
