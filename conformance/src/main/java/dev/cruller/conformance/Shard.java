package dev.cruller.conformance;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Part {@code index} of {@code count}, counted from 1. */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);
    private static final int MAX_COUNT = 9999;

    public Shard {
        if (index < 1 || index > count || count > MAX_COUNT) {
            throw malformed(index + "/" + count);
        }
    }

    public static Shard parse(String text) {
        Matcher parts = Pattern.compile("(\\d{1,9})/(\\d{1,9})").matcher(text);
        if (!parts.matches()) {
            throw malformed(text);
        }
        return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    private static ConformanceException malformed(String text) {
        return new ConformanceException("'" + text + "' is not a shard: write i/n with 1 <= i <= n <= " + MAX_COUNT);
    }

    /** Deals the tests out like cards, which spreads each slow family over all shards. */
    public <T> List<T> of(List<T> sorted) {
        return IntStream.range(0, sorted.size())
                .filter(i -> i % count == index - 1)
                .mapToObj(sorted::get)
                .toList();
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
