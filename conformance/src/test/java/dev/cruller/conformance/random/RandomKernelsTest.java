package dev.cruller.conformance.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Every way to run a random kernel must give what a peer gives. docs/testing.md describes the properties. */
class RandomKernelsTest {
    private static final String RECORDED = "src/test/resources/dev/cruller/conformance/random/verdicts.txt";
    private static final int KERNELS_PER_PROGRAM = 25;
    private static final String SEEDS = System.getProperty("cruller.test.seeds");
    private static final List<Peer> PEERS = Stream.ofNullable(System.getProperty("cruller.test.peers"))
            .flatMap(folders -> Arrays.stream(folders.split(",")))
            .map(Peer::new)
            .toList();

    private static int judged;

    @TestFactory
    Stream<DynamicTest> agreeInEveryWayAndWithAPeer() throws IOException {
        String[] ends = (SEEDS == null ? "0-49" : SEEDS).split("-", -1);
        Verdicts verdicts = new Verdicts(
                Path.of(System.getProperty("cruller.test.verdicts", SEEDS == null ? RECORDED : "target/verdicts.txt")));
        return LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1]))
                .boxed()
                .gather(Gatherers.windowFixed(KERNELS_PER_PROGRAM))
                .flatMap(seeds -> seeds.stream()
                        .map(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                            if (seed.equals(seeds.getFirst())) {
                                askFirstPeer(seeds, verdicts);
                            }
                            check(seed, verdicts);
                        })));
    }

    @Test
    void shrinkingKeepsTheFaultAndLittleElse() {
        RandomKernel kernel = LongStream.range(0, 100)
                .mapToObj(RandomKernel::of)
                .filter(candidate -> candidate.source().toString().contains("rotate("))
                .findFirst()
                .orElseThrow();
        int before = kernel.source().toString().length();
        Shrinker.shrink(kernel.source(), () -> kernel.source().toString().contains("rotate("));
        String after = kernel.source().toString();
        assertTrue(after.contains("rotate(") && after.length() < before / 2, after);
    }

    @AfterAll
    static void endPeers() {
        PEERS.forEach(Peer::close);
        System.out.println("A peer confirmed the results of " + judged + " random kernels.");
    }

    private static void askFirstPeer(List<Long> seeds, Verdicts verdicts) throws IOException {
        if (PEERS.isEmpty()) {
            return;
        }
        List<Sample> samples = new ArrayList<>(
                seeds.stream().map(seed -> RandomKernel.of(seed).sample()).toList());
        samples.removeIf(sample -> verdicts.on(sample) != null);
        List<String> results = PEERS.getFirst().run(samples);
        for (int i = 0; i < samples.size(); i++) {
            verdicts.record(samples.get(i), results.get(i));
        }
    }

    /** Peers have bugs too, so one that agrees is enough. */
    private static void check(long seed, Verdicts verdicts) throws IOException {
        RandomKernel kernel = RandomKernel.of(seed);
        Sample sample = kernel.sample();
        Trial trial = new Trial(seed, kernel);
        trial.ownDifference().ifPresent(report -> fail(report));
        String verdict = verdicts.on(sample);
        if (SEEDS == null) {
            assertNotNull(verdict, "the generator has changed, so record a peer's results again");
        }
        Peer dissenter = null;
        for (Peer peer : PEERS) {
            if (!trial.result().equals(verdict)) {
                String result = peer.run(List.of(sample)).getFirst();
                if (!result.equals(Peer.NO_RESULT)) {
                    verdict = result;
                    verdicts.record(sample, result);
                    dissenter = dissenter == null ? peer : dissenter;
                }
            }
        }
        if (verdict != null && !verdict.equals(Peer.NO_RESULT)) {
            Peer other = dissenter;
            assertEquals(
                    verdict, trial.result(), () -> other == null ? sample.toString() : trial.differenceFrom(other));
            judged++;
        }
    }
}
