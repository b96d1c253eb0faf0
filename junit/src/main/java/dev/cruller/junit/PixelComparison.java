package dev.cruller.junit;

import static java.util.stream.Collectors.joining;

import dev.cruller.ElementType;
import dev.cruller.Image;
import dev.cruller.ImageFormat;
import dev.cruller.ImageShape;
import dev.cruller.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.IntStream;

/** An image beside the pixels that it should hold. Each channel is compared as the number that the format stores. */
final class PixelComparison extends Comparison {
    private final MemorySegment expected;
    private final MemorySegment actual;
    private final ImageFormat.Type type;
    private final int pixelBytes;
    private final Region region;
    private final int dimensions;

    /** The bits of each channel of a packed type, from the highest; empty for other types. */
    private final List<Integer> packedBits;

    private PixelComparison(MemorySegment expected, Image image, Tolerance tolerance) {
        super("pixels", pixels(expected.byteSize(), image), pixels(image.byteSize(), image), tolerance);
        this.expected = expected;
        this.actual = MemorySegment.ofArray(image.read(ElementType.RAW));
        this.type = image.format().type();
        this.pixelBytes = image.format().pixelBytes();
        this.region = image.bounds();
        ImageShape shape = image.shape();
        this.dimensions = 1 + Long.signum(shape.height()) + Long.signum(shape.depth() + shape.layers());
        this.packedBits = switch (type) {
            case UNORM_SHORT_565 -> List.of(5, 6, 5);
            case UNORM_SHORT_555 -> List.of(5, 5, 5);
            case UNORM_INT_101010 -> List.of(10, 10, 10);
            case UNORM_INT_101010_2 -> List.of(10, 10, 10, 2);
            default -> List.of();
        };
    }

    /** Takes an image of the same format and size, or an array as {@link Image#write} does. */
    static PixelComparison of(Object expected, Image actual, Tolerance tolerance) {
        boolean floating = actual.format().type() == ImageFormat.Type.FLOAT;
        MemorySegment bytes =
                switch (expected) {
                    case Image image
                    when image.format().equals(actual.format()) && sameSize(image, actual) ->
                        MemorySegment.ofArray(image.read(ElementType.RAW));
                    case Image image -> throw new AssertionError("expected an " + image + ", but it is an " + actual);
                    case float[] channels when floating -> MemorySegment.ofArray(channels);
                    case int[] channels when !floating -> MemorySegment.ofArray(channels);
                    case short[] channels when !floating -> MemorySegment.ofArray(channels);
                    case byte[] channels when !floating -> MemorySegment.ofArray(channels);
                    default ->
                        throw new IllegalArgumentException("an " + actual + " does not store its channels as "
                                + expected.getClass().getSimpleName());
                };
        return new PixelComparison(bytes, actual, tolerance);
    }

    @Override
    double excess(int index) {
        return channels()
                .mapToDouble(channel -> {
                    double wanted = channel(expected, index, channel);
                    return tolerance.excess(wanted, channel(actual, index, channel), ulp(wanted));
                })
                .max()
                .orElseThrow();
    }

    @Override
    String describe(int index) {
        long row = index / region.width();
        List<Long> position = List.of(
                region.x() + index % region.width(),
                region.y() + row % region.height(),
                region.z() + row / region.height());
        return "pixel "
                + position.stream().limit(dimensions).map(String::valueOf).collect(joining(", ", "(", ")"))
                + " expected " + spell(expected, index) + " but was " + spell(actual, index);
    }

    private static int pixels(long bytes, Image image) {
        int pixelBytes = image.format().pixelBytes();
        if (bytes % pixelBytes != 0) {
            throw new IllegalArgumentException("the expected " + bytes + " bytes are not a whole number of pixels of "
                    + image.format() + ", which have " + pixelBytes);
        }
        return Math.toIntExact(bytes / pixelBytes);
    }

    private static boolean sameSize(Image one, Image other) {
        return one.byteSize() == other.byteSize()
                && one.bounds().width() == other.bounds().width()
                && one.bounds().height() == other.bounds().height();
    }

    private String spell(MemorySegment pixels, int index) {
        boolean real = type == ImageFormat.Type.FLOAT || type == ImageFormat.Type.HALF_FLOAT;
        return channels()
                .mapToDouble(channel -> channel(pixels, index, channel))
                .mapToObj(value -> real ? Float.toString((float) value) : Long.toString((long) value))
                .collect(joining(", ", "(", ")"));
    }

    private IntStream channels() {
        return IntStream.range(0, packedBits.isEmpty() ? pixelBytes / wordBytes() : packedBits.size());
    }

    private int wordBytes() {
        return switch (type) {
            case SNORM_INT8, UNORM_INT8, SIGNED_INT8, UNSIGNED_INT8 -> Byte.BYTES;
            case SNORM_INT16, UNORM_INT16, SIGNED_INT16, UNSIGNED_INT16, HALF_FLOAT, UNORM_SHORT_565, UNORM_SHORT_555 ->
                Short.BYTES;
            case SIGNED_INT32, UNSIGNED_INT32, FLOAT, UNORM_INT_101010, UNORM_INT_101010_2 -> Integer.BYTES;
        };
    }

    private double channel(MemorySegment pixels, int index, int channel) {
        long offset = (long) index * pixelBytes + (packedBits.isEmpty() ? (long) channel * wordBytes() : 0);
        int word =
                switch (wordBytes()) {
                    case Byte.BYTES -> pixels.get(ValueLayout.JAVA_BYTE, offset);
                    case Short.BYTES -> pixels.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
                    default -> pixels.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
                };
        return switch (type) {
            case FLOAT -> Float.intBitsToFloat(word);
            case HALF_FLOAT -> Float.float16ToFloat((short) word);
            case SNORM_INT8, SNORM_INT16, SIGNED_INT8, SIGNED_INT16, SIGNED_INT32 -> word;
            case UNORM_INT8, UNORM_INT16, UNSIGNED_INT8, UNSIGNED_INT16, UNSIGNED_INT32 ->
                (double) lowBits(word, Byte.SIZE * wordBytes());
            case UNORM_SHORT_565, UNORM_SHORT_555, UNORM_INT_101010, UNORM_INT_101010_2 -> {
                int below = packedBits.stream().skip(channel + 1L).reduce(0, Integer::sum);
                yield (double) lowBits(word >>> below, packedBits.get(channel));
            }
        };
    }

    private static long lowBits(int word, int count) {
        return word & ((1L << count) - 1);
    }

    private double ulp(double value) {
        return switch (type) {
            case FLOAT -> Math.ulp((float) value);
            // A half has 13 bits fewer than a float, and none below 2^-24.
            case HALF_FLOAT -> Math.max(0x1p13 * Math.ulp((float) value), 0x1p-24);
            default -> 1;
        };
    }
}
