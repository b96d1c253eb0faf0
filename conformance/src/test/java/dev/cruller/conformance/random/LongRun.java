package dev.cruller.conformance.random;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The command for long runs of random kernels. docs/development.md describes its steps. */
final class LongRun implements AutoCloseable {
    private static final int BATCH = 25;
    private static final String USAGE = """
            usage: LongRun FOLDER peers SEEDS NAME=VENDORS...
                   LongRun FOLDER modules|cold|hot SEEDS
                   LongRun FOLDER summary
                   LongRun FOLDER shrink SEED WAY|VENDORS""";

    /** What is done with the samples of one batch. */
    private interface Step {
        void take(long batch, List<Sample> samples) throws IOException, InterruptedException;
    }

    private final Verdicts peers;
    private final Verdicts own;
    private final SpirvModules modules;
    private final Map<Object, ChildJvm> children = new HashMap<>();

    LongRun(Path folder) throws IOException {
        modules = new SpirvModules(folder.resolve("modules"));
        peers = new Verdicts(folder.resolve("peers.txt"));
        own = new Verdicts(folder.resolve(System.getProperty("cruller.test.results", "cruller.txt")));
    }

    static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> words = List.of(arguments);
        if (words.size() < 2) {
            throw new IllegalArgumentException(USAGE);
        }
        boolean passed;
        try (LongRun run = new LongRun(Path.of(words.getFirst()))) {
            passed = run.perform(words.get(1), words.subList(2, words.size()));
        }
        System.exit(passed ? 0 : 1);
    }

    boolean perform(String step, List<String> words) throws IOException, InterruptedException {
        switch (step) {
            case "peers" -> inBatches(words.getFirst(), (_, samples) -> ask(words.subList(1, words.size()), samples));
            case "modules" ->
                inBatches(
                        words.getFirst(), (batch, samples) -> modules.jobs(Way.PLAIN.from(Way.spirv(batch)), samples));
            case "cold" -> inBatches(words.getFirst(), (batch, samples) -> run(Way.cold(batch), samples));
            case "hot" -> inBatches(words.getFirst(), (batch, samples) -> run(List.of(Way.hot(batch)), samples));
            case "shrink" -> shrink(Long.parseLong(words.get(0)), words.get(1));
            case "summary" -> {
                RunSummary summary = new RunSummary(own, peers);
                System.out.println(summary);
                return summary.passed();
            }
            default -> throw new IllegalArgumentException(USAGE);
        }
        return true;
    }

    private static void inBatches(String seeds, Step step) throws IOException, InterruptedException {
        String[] ends = seeds.split("-", -1);
        long first = Long.parseLong(ends[0]);
        long end = Long.parseLong(ends[ends.length - 1]) + 1;
        for (long batch = first / BATCH; batch * BATCH < end; batch++) {
            step.take(batch, samples(Math.max(first, batch * BATCH), Math.min(end, (batch + 1) * BATCH)));
        }
    }

    static List<Sample> samples(long first, long end) {
        return LongStream.range(first, end)
                .mapToObj(seed -> RandomKernel.of(seed).sample())
                .toList();
    }

    private void run(List<Way> ways, List<Sample> samples) throws IOException, InterruptedException {
        for (Way way : ways) {
            for (Job job : modules.jobs(way, samples)) {
                String who = job.way().toString();
                if (!job.samples().stream()
                        .allMatch(sample -> own.on(sample.key()).containsKey(who))) {
                    own.record(job.samples(), who, cruller(way).run(job));
                }
            }
        }
    }

    /**
     * A peer is asked only if those before it gave no result, or not Cruller's. Without its optimiser it is quicker to
     * build and more often right, so that comes first.
     */
    private void ask(List<String> named, List<Sample> samples) throws IOException {
        for (Way.Input input : List.of(Way.Input.SOURCE_UNOPTIMISED, Way.Input.SOURCE)) {
            for (String peer : named) {
                String[] parts = peer.split("=", 2);
                String who = parts[0] + (input == Way.Input.SOURCE ? "-optimising" : "");
                List<Sample> open = samples.stream()
                        .filter(sample ->
                                isOpen(sample.key()) && !peers.on(sample.key()).containsKey(who))
                        .toList();
                peers.record(open, who, peer(parts[1]).run(new Job(Way.PLAIN.from(input), open)));
            }
        }
    }

    private boolean isOpen(String key) {
        return peers.on(key).values().stream().allMatch(Answer::failed)
                || (!own.on(key).isEmpty()
                        && Standing.of(own.on(key).values(), peers.on(key).values()) == Standing.DISPUTED);
    }

    /** Prints a smaller kernel on which a way or a peer still fails, or still differs from scalar code. */
    private void shrink(long seed, String other) {
        RandomKernel kernel = RandomKernel.of(seed);
        Way way = other.contains(",") ? Way.named(other) : Way.PLAIN.from(Way.Input.SOURCE_UNOPTIMISED);
        ChildJvm child = other.contains(",") ? cruller(way) : peer(other);
        Function<Sample, String> symptom = sample -> symptom(sample, way, child);
        String wanted = symptom.apply(kernel.sample());
        if (!wanted.isEmpty()) {
            Shrinker.shrink(
                    kernel.source(), () -> symptom.apply(kernel.sample()).equals(wanted));
        }
        System.out.println("// " + kernel.launches() + ": " + (wanted.isEmpty() ? "no difference" : wanted));
        System.out.println(kernel.source());
    }

    /** It leaves out the positions and numbers that shrinking changes, and is empty if all is well. */
    private String symptom(Sample sample, Way way, ChildJvm child) {
        Answer plain =
                cruller(Way.PLAIN).run(new Job(Way.PLAIN, List.of(sample))).getFirst();
        if (plain.failed()) {
            return kind(plain);
        }
        try {
            for (Job job : modules.jobs(way, List.of(sample))) {
                Answer answer = child.run(job).getFirst();
                return answer.failed() ? kind(answer) : answer.text().equals(plain.text()) ? "" : "another result";
            }
            return "";
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String kind(Answer failure) {
        String text = failure.text().replaceAll("\\d+", "");
        return text.substring(0, Math.min(text.length(), 100));
    }

    private ChildJvm cruller(Way way) {
        List<String> options = ChildJvm.options(way);
        return children.computeIfAbsent(options, _ -> ChildJvm.ofCruller(options));
    }

    private ChildJvm peer(String vendors) {
        return children.computeIfAbsent(vendors, _ -> ChildJvm.ofPeer(vendors));
    }

    @Override
    public void close() {
        children.values().forEach(ChildJvm::close);
    }
}
