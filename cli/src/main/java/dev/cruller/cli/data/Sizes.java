package dev.cruller.cli.data;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Sizes in several dimensions, as the user writes them: {@code 640x480} or {@code 640,480}, the fastest first. */
public final class Sizes {
    private Sizes() {}

    public static List<Long> parse(String what, String text) {
        List<Long> sizes = new ArrayList<>();
        for (String part : text.split("[,xX]", -1)) {
            // 0x100 is more likely meant as 256 than as nothing.
            if (!part.strip().matches("[0-9]{1,18}") || text.startsWith("0x") || text.startsWith("0X")) {
                throw new InputException(what + " must be whole numbers, like 1024 or 640x480, not '" + text + "'");
            }
            sizes.add(Long.parseLong(part.strip()));
        }
        return List.copyOf(sizes);
    }

    /** {@code Long.MAX_VALUE} if it is too large. */
    public static long product(List<Long> sizes) {
        BigInteger product = sizes.stream().map(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply);
        return product.bitLength() < Long.SIZE ? product.longValue() : Long.MAX_VALUE;
    }

    public static long[] toArray(List<Long> sizes) {
        return sizes.stream().mapToLong(Long::longValue).toArray();
    }

    /** A tensor's shape, in the user's order. */
    public static String spell(List<Long> shape) {
        return shape.reversed().stream().map(String::valueOf).collect(Collectors.joining("x"));
    }
}
