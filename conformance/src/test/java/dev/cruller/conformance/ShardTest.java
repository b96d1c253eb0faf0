package dev.cruller.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 20})
    void shardsAreEvenAndHoldEachTestOnce(int count) {
        List<Integer> tests = IntStream.range(0, 17).boxed().toList();
        List<List<Integer>> shards = IntStream.rangeClosed(1, count)
                .mapToObj(index -> new Shard(index, count).of(tests))
                .toList();
        assertEquals(tests, shards.stream().flatMap(List::stream).sorted().toList());
        assertTrue(shards.getFirst().size() - shards.getLast().size() <= 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0/2", "3/2", "1", "1/0", "a/b", "1/2/3", "1/99999999999"})
    void refusesWhatIsNoShard(String text) {
        assertThrows(ConformanceException.class, () -> Shard.parse(text));
    }
}
