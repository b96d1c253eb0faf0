package dev.cruller.conformance.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random kernels must give what a peer gave. {@link LongRun} tries many more. */
@Tag("slow")
class RandomKernelsTest {
    private static final Path RECORDED = Path.of("src/test/resources/dev/cruller/conformance/random/peers.txt");
    private static final int SEEDS = 35;
    private static final int BATCH = 5;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "from SPIR-V: {0}")
    @ValueSource(booleans = {false, true})
    void agreeWithAPeer(boolean fromSpirv) throws IOException, InterruptedException {
        if (fromSpirv) {
            SpirvModules.PROGRAMS.forEach(RandomKernelsTest::need);
        }
        Verdicts peers = new Verdicts(RECORDED);
        SpirvModules modules = new SpirvModules(folder);
        int runs = 0;
        for (long batch = 0; batch < SEEDS / BATCH; batch++) {
            Way way = Way.cold(batch).stream()
                    .filter(each -> each.input().isSpirv() == fromSpirv)
                    .findFirst()
                    .orElseThrow();
            for (Job job : modules.jobs(way, LongRun.samples(batch * BATCH, (batch + 1) * BATCH))) {
                List<Answer> answers = new ArrayList<>();
                CrullerRuns.run(job, answers::add);
                for (int i = 0; i < answers.size(); i++, runs++) {
                    String key = job.samples().get(i).key();
                    assertFalse(peers.on(key).isEmpty(), "the generator has changed, so ask a peer again");
                    assertEquals(
                            Standing.CONFIRMED,
                            Standing.of(List.of(answers.get(i)), peers.on(key).values()),
                            key + " " + job.way() + " " + answers.get(i));
                }
            }
        }
        assertEquals(SEEDS, runs);
    }

    private static void need(String program) {
        boolean isThere = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(place -> Files.isExecutable(Path.of(place, program)));
        assumeTrue(isThere || "true".equals(System.getenv("CI")), program + " is missing");
    }

    @Test
    void aLongRunGetsAKernelUnderC2AndNoticesAnotherResult() throws IOException, InterruptedException {
        Files.copy(RECORDED, folder.resolve("peers.txt"));
        try (LongRun run = new LongRun(folder)) {
            run.perform("hot", List.of("3"));
        }
        Verdicts own = new Verdicts(folder.resolve("cruller.txt"));
        RunSummary summary = new RunSummary(own, new Verdicts(RECORDED));
        assertTrue(
                summary.passed() && summary.toString().contains(" 1 under C2, confirmed by a peer"), summary::toString);

        Verdicts wrong = new Verdicts(folder.resolve("wrong.txt"));
        wrong.record(LongRun.samples(3, 4), "wrong", List.of(new Answer(Answer.Reach.RAN, "00000000")));
        assertFalse(new RunSummary(own, wrong).passed());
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
}
