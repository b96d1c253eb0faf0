package dev.cruller.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cruller.report.LocatedSource.Position;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The subjects of a {@link Journal}'s records, field by field. A string or a list starts with its length. */
final class JournalCodec {
    private static final int FINDING = 0;
    private static final int PROBES = 1;

    private JournalCodec() {}

    /** @param subject a {@link Finding} or {@link Probes} */
    static byte[] encode(Record subject) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        write(
                new DataOutputStream(bytes),
                subject instanceof Finding finding ? fields(finding) : fields((Probes) subject));
        return bytes.toByteArray();
    }

    static Record decode(ByteBuffer in) {
        return in.getInt() == FINDING ? finding(in) : probes(in);
    }

    private static Object[] fields(Finding finding) {
        List<?> notes = finding.notes().stream()
                .map(note -> row(fields(note.place()), note.description()))
                .toList();
        return row(
                FINDING,
                finding.check().name(),
                finding.isError(),
                finding.kernel(),
                fields(finding.place()),
                finding.workItem(),
                finding.object(),
                finding.description(),
                notes);
    }

    private static Finding finding(ByteBuffer in) {
        return new Finding(
                Check.valueOf(text(in)),
                in.get() != 0,
                text(in),
                place(in),
                list(in, in::getLong),
                text(in),
                text(in),
                list(in, () -> new Finding.Note(place(in), text(in))),
                1);
    }

    private static Object[] fields(Place place) {
        return row(place.file(), place.line(), place.column(), place.text());
    }

    private static Place place(ByteBuffer in) {
        return new Place(text(in), in.getInt(), in.getInt(), text(in));
    }

    private static Object[] fields(Probes probes) {
        List<SourceText> files = Stream.concat(
                        probes.lines().stream(), probes.branches().stream().map(Probes.Branch::position))
                .map(Position::file)
                .distinct()
                .toList();
        return row(
                PROBES,
                files.stream()
                        .map(file -> row(file.name(), file.isFile(), file.lines()))
                        .toList(),
                probes.lines().stream().map(line -> fields(line, files)).toList(),
                probes.branches().stream()
                        .map(branch -> row(fields(branch.position(), files), branch.ordinal()))
                        .toList());
    }

    private static Probes probes(ByteBuffer in) {
        List<SourceText> files = list(in, () -> new SourceText(text(in), in.get() != 0, list(in, () -> text(in))));
        Supplier<Position> position = () -> new Position(files.get(in.getInt()), in.getInt(), in.getInt());
        return new Probes(list(in, position), list(in, () -> new Probes.Branch(position.get(), in.getInt())));
    }

    private static Object[] fields(Position position, List<SourceText> files) {
        return row(files.indexOf(position.file()), position.line(), position.column());
    }

    private static Object[] row(Object... fields) {
        return fields;
    }

    private static void write(DataOutputStream out, Object value) throws IOException {
        switch (value) {
            case Boolean truth -> out.writeBoolean(truth);
            case Integer number -> out.writeInt(number);
            case Long number -> out.writeLong(number);
            case String string -> {
                byte[] bytes = string.getBytes(UTF_8);
                out.writeInt(bytes.length);
                out.write(bytes);
            }
            case List<?> list -> write(out, row(list.size(), list.toArray()));
            default -> {
                for (Object field : (Object[]) value) {
                    write(out, field);
                }
            }
        }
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
