package dev.cruller.findings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.GeneratedSource;
import dev.cruller.findings.Place;
import dev.cruller.findings.coverage.Probes;
import dev.cruller.findings.source.LocatedSource.Position;
import dev.cruller.findings.source.SourceText;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The subjects of one {@link Journal}'s records, field by field. A string or a list starts with its length. A source is
 * its number in the journal, followed by its text the first time.
 */
final class JournalCodec {
    private static final int FINDING = 0;
    private static final int PROBES = 1;
    private static final int MARK = 2;
    private static final int NO_SOURCE = -1;

    private final Map<Object, Integer> numbers = new HashMap<>();
    private final List<SourceText> sources = new ArrayList<>();

    /** @param subject a {@link Finding}, {@link Probes} or a {@link Journal.Mark} */
    byte[] encode(Object subject) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        write(
                bytes,
                switch (subject) {
                    case Finding finding -> fields(finding);
                    case Probes probes -> fields(probes);
                    default -> row(MARK, subject.toString());
                });
        return bytes.toByteArray();
    }

    Object decode(ByteBuffer in) {
        return switch (in.getInt()) {
            case FINDING -> finding(in);
            case PROBES -> probes(in);
            default -> Journal.Mark.valueOf(text(in));
        };
    }

    private Object[] fields(Finding finding) {
        return row(
                FINDING,
                finding.check().name(),
                finding.isError(),
                finding.kernel(),
                fields(finding.place()),
                finding.workItem(),
                finding.object(),
                finding.description(),
                finding.notes().stream()
                        .map(note -> row(fields(note.place()), note.description(), note.isPartner()))
                        .toList(),
                finding.cause());
    }

    private Finding finding(ByteBuffer in) {
        return new Finding(
                Check.valueOf(text(in)),
                truth(in),
                text(in),
                place(in),
                list(in, in::getLong),
                text(in),
                text(in),
                list(in, () -> new Finding.Note(place(in), text(in), truth(in))),
                text(in),
                1);
    }

    private Object[] fields(Place place) {
        return row(
                place.file(),
                place.line(),
                place.column(),
                place.text(),
                place.generated() instanceof GeneratedSource source
                        ? fields(source, source.name(), false, source.lines())
                        : row(NO_SOURCE));
    }

    private Place place(ByteBuffer in) {
        return new Place(
                text(in),
                in.getInt(),
                in.getInt(),
                text(in),
                source(in) instanceof SourceText text ? text.generated() : null);
    }

    private Object[] fields(Probes probes) {
        return row(
                PROBES,
                probes.lines().stream().map(this::fields).toList(),
                probes.branches().stream()
                        .map(branch -> row(fields(branch.position()), branch.ordinal()))
                        .toList(),
                probes.functions().stream()
                        .map(function -> row(function.name(), fields(function.start()), function.lastLine()))
                        .toList());
    }

    private Probes probes(ByteBuffer in) {
        return new Probes(
                list(in, () -> position(in)),
                list(in, () -> new Probes.Branch(position(in), in.getInt())),
                list(in, () -> new Probes.Function(text(in), position(in), in.getInt())));
    }

    private Object[] fields(Position position) {
        SourceText file = position.file();
        return row(fields(file, file.name(), file.isFile(), file.lines()), position.line(), position.column());
    }

    private Position position(ByteBuffer in) {
        return new Position(Objects.requireNonNull(source(in)), in.getInt(), in.getInt());
    }

    private Object[] fields(Object source, String name, boolean isFile, List<String> lines) {
        Integer known = numbers.putIfAbsent(source, numbers.size());
        return known != null ? row(known) : row(numbers.size() - 1, name, isFile, lines);
    }

    private @Nullable SourceText source(ByteBuffer in) {
        int number = in.getInt();
        if (number == sources.size()) {
            sources.add(new SourceText(text(in), truth(in), list(in, () -> text(in))));
        }
        return number == NO_SOURCE ? null : sources.get(number);
    }

    private static Object[] row(Object... fields) {
        return fields;
    }

    private static void write(ByteArrayOutputStream out, Object value) {
        switch (value) {
            case Boolean truth -> out.write(truth ? 1 : 0);
            case Integer number ->
                out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
            case Long number ->
                out.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
            case String string -> {
                byte[] bytes = string.getBytes(UTF_8);
                write(out, bytes.length);
                out.writeBytes(bytes);
            }
            case List<?> list -> write(out, row(list.size(), list.toArray()));
            default -> {
                for (Object field : (Object[]) value) {
                    write(out, field);
                }
            }
        }
    }

    private static boolean truth(ByteBuffer in) {
        return in.get() != 0;
    }

    private static String text(ByteBuffer in) {
        return UTF_8.decode(take(in, in.getInt())).toString();
    }

    /** The next bytes of a buffer, which moves past them. */
    static ByteBuffer take(ByteBuffer in, int length) {
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }

    private static <T> List<T> list(ByteBuffer in, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            items.add(item.get());
        }
        return List.copyOf(items);
    }
}
