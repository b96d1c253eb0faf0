package dev.cruller.backend.printf;

import dev.cruller.ir.Type;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Formats one call of {@code printf}. */
public final class Printf {
    private Printf() {}

    /**
     * One argument after the format.
     *
     * @param components the raw bits of a scalar or of each component of a vector; for a pointer, its address
     */
    public record Argument(Type type, List<Long> components) {}

    /** Reads the memory behind a {@code %s}. */
    public interface StringReader {
        /** The bytes, without the terminator, that a pointer argument points to. Arguments count from 0. */
        byte[] read(int argumentIndex);
    }

    /**
     * Appends the formatted text. A conversion that is malformed or has no fitting argument is copied as it stands.
     *
     * @param format the bytes of the format, without the terminator
     * @return 0, or -1 if some conversion could not be done
     */
    public static int format(byte[] format, List<Argument> arguments, StringReader strings, ByteArrayOutputStream out) {
        // Latin-1 maps bytes to chars one to one, so text in any encoding passes through.
        String text = new String(format, StandardCharsets.ISO_8859_1);
        StringBuilder printed = new StringBuilder();
        int result = 0;
        int next = 0;
        int position = 0;
        for (int start = text.indexOf('%'); start >= 0; start = text.indexOf('%', position)) {
            printed.append(text, position, start);
            Conversion conversion = new Conversion(text, start);
            position = conversion.end();
            if (conversion.letter() == '%') {
                printed.append('%');
                continue;
            }
            int index = conversion.isValid() ? next++ : arguments.size();
            if (index < arguments.size() && fits(conversion, arguments.get(index))) {
                append(printed, conversion, arguments.get(index), strings, index);
            } else {
                printed.append(text, start, position);
                result = -1;
            }
        }
        printed.append(text, position, text.length());
        out.writeBytes(printed.toString().getBytes(StandardCharsets.ISO_8859_1));
        return result;
    }

    private static boolean fits(Conversion conversion, Argument argument) {
        if (argument.components().size() < conversion.components()) {
            return false;
        }
        if (conversion.letter() == 's') {
            return argument.type() == Type.POINTER;
        }
        return conversion.isFloat() == argument.type().isFloat();
    }

    private static void append(
            StringBuilder printed, Conversion conversion, Argument argument, StringReader strings, int index) {
        for (int i = 0; i < conversion.components(); i++) {
            if (i > 0) {
                printed.append(',');
            }
            long bits = argument.components().get(i);
            printed.append(
                    switch (conversion.letter()) {
                        case 's' -> string(conversion, strings.read(index));
                        case 'c' -> conversion.pad("", String.valueOf((char) (bits & 0xff)), false);
                        case 'p' -> conversion.pad("0x", Long.toHexString(bits), false);
                        case 'd', 'i', 'o', 'u', 'x', 'X' ->
                            IntegerText.format(conversion, argument.type() == Type.I32 ? (int) bits : bits);
                        default -> FloatText.format(conversion, number(argument.type(), bits));
                    });
        }
    }

    private static double number(Type type, long bits) {
        return type == Type.F32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private static String string(Conversion conversion, byte[] bytes) {
        int length = Math.min(bytes.length, conversion.precisionOr(bytes.length));
        return conversion.pad("", new String(bytes, 0, length, StandardCharsets.ISO_8859_1), false);
    }
}
