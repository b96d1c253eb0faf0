package dev.cruller.cli.data;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** NumPy's file format for one array: it reads versions 1 to 3, and writes version 1. */
final class Npy {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int ALIGNMENT = 64;
    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int MAX_DIMENSIONS = 64;
    private static final char NATIVE_ORDER = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN) ? '<' : '>';

    private Npy() {}

    static boolean hasMagic(MemorySegment file) {
        return file.byteSize() >= MAGIC.length()
                && text(file, 0, MAGIC.length()).equals(MAGIC);
    }

    /** The numbers in C order and this machine's byte order. A complex number is two, in a last dimension. */
    static Tensor read(MemorySegment file, TensorFactory tensors) {
        if (!hasMagic(file) || file.byteSize() < 12) {
            throw new InputException("it is not a .npy file");
        }
        int version = file.get(ValueLayout.JAVA_BYTE, MAGIC.length());
        if (version < 1 || version > 3) {
            throw new InputException("it has version " + version + " of the .npy format; versions 1 to 3 are known");
        }
        ByteBuffer lengthField = file.asSlice(8, 4).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        int headerStart = version == 1 ? 10 : 12;
        int headerLength = version == 1 ? Short.toUnsignedInt(lengthField.getShort()) : lengthField.getInt();
        if (headerLength < 0 || headerLength > MAX_HEADER_BYTES || headerStart + headerLength > file.byteSize()) {
            throw new InputException("its header is damaged");
        }
        return decode(text(file, headerStart, headerLength), file.asSlice(headerStart + headerLength), tensors);
    }

    static void write(Tensor tensor, OutputStream out) throws IOException {
        NumberType type = tensor.type(0);
        List<Long> shape = tensor.scalarShape();
        String sizes =
                shape.stream().map(String::valueOf).collect(Collectors.joining(", ")) + (shape.size() == 1 ? "," : "");
        String fields = "{'descr': '" + (type.size() == 1 ? '|' : NATIVE_ORDER) + type.numpyCode()
                + "', 'fortran_order': False, 'shape': (" + sizes + "), }";
        String header = fields + " ".repeat(Math.floorMod(-(10 + fields.length() + 1), ALIGNMENT)) + "\n";
        out.write(MAGIC.getBytes(StandardCharsets.ISO_8859_1));
        out.write(new byte[] {1, 0, (byte) header.length(), (byte) (header.length() >> 8)});
        out.write(header.getBytes(StandardCharsets.ISO_8859_1));
        if (tensor.layout().size() == (long) tensor.layout().width() * type.size()) {
            Encoder.writeBytes(tensor.bytes(), out);
            return;
        }
        byte[] number = new byte[type.size()];
        for (long i = 0; i < tensor.scalarCount(); i++) {
            type.store(MemorySegment.ofArray(number), 0, tensor.get(i));
            out.write(number);
        }
    }

    private static Tensor decode(String header, MemorySegment data, TensorFactory tensors) {
        String descr = field(header, "descr", "(\\[|['\"][^'\"]*)");
        String code = descr.replaceFirst("^['\"][<>|=]?", "");
        int parts = code.startsWith("c") ? 2 : 1;
        NumberType type = numberType(code);
        boolean swapped = (descr.contains("<") || descr.contains(">")) && descr.indexOf(NATIVE_ORDER) < 0;
        boolean fortran = field(header, "fortran_order", "(True|False)").equals("True");
        List<Long> shape = shape(field(header, "shape", "\\(([0-9L, ]*)\\)"));
        long length = Sizes.product(shape);
        if (length > data.byteSize() / type.size() / parts) {
            throw new InputException("it is cut short: its header promises " + length + " elements");
        }
        List<Long> scalarShape = parts == 1
                ? shape
                : Stream.concat(shape.stream(), Stream.of(2L)).toList();
        Tensor tensor = tensors.zeros(Layout.of(type, 1), scalarShape);
        long[] sizes = Sizes.toArray(shape);
        for (long i = 0; i < length * parts; i++) {
            long stored = fortran ? fortranIndex(i / parts, sizes) * parts + i % parts : i;
            long value = type.load(data, stored * type.size());
            tensor.set(i, swapped ? type.swapBytes(value) : value);
        }
        return tensor;
    }

    private static NumberType numberType(String code) {
        String plain =
                switch (code) {
                    case "b1" -> "u1";
                    case "c8" -> "f4";
                    case "c16" -> "f8";
                    case "[" ->
                        throw new InputException("it holds a structured array; save that with tofile() as raw bytes");
                    default -> code;
                };
        return Arrays.stream(NumberType.values())
                .filter(type -> type.numpyCode().equals(plain))
                .findFirst()
                .orElseThrow(() -> new InputException("its dtype '" + code + "' is not a number type of OpenCL C"));
    }

    private static List<Long> shape(String tuple) {
        String sizes = tuple.replace("L", "").strip().replaceFirst(",$", "");
        List<Long> shape = sizes.isEmpty() ? List.of(1L) : Sizes.parse("its shape", sizes);
        if (shape.size() > MAX_DIMENSIONS) {
            throw new InputException("it has more than " + MAX_DIMENSIONS + " dimensions");
        }
        return shape;
    }

    /** Where the element at an index in C order lies when the first dimension is the fastest. */
    private static long fortranIndex(long index, long[] shape) {
        long rest = index;
        long stored = 0;
        for (int dimension = shape.length - 1; dimension >= 0; dimension--) {
            stored = stored * shape[dimension] + rest % shape[dimension];
            rest /= shape[dimension];
        }
        return stored;
    }

    private static String field(String header, String key, String value) {
        Matcher match =
                Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value).matcher(header);
        if (!match.find()) {
            throw new InputException("its header has no valid '" + key + "'");
        }
        return match.group(1);
    }

    private static String text(MemorySegment file, long offset, long length) {
        return new String(file.asSlice(offset, length).toArray(ValueLayout.JAVA_BYTE), StandardCharsets.ISO_8859_1);
    }
}
