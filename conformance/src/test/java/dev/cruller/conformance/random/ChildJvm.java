package dev.cruller.conformance.random;

import dev.cruller.abi.icd.IcdOptions;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A process that runs jobs, on Cruller or on a peer. It is started again when a kernel has crashed or hung it. */
final class ChildJvm implements AutoCloseable {
    private static final String BUILT = "built";
    private static final String ANSWER = "answer ";
    private static final int MOST_LAST_WORDS = 1500;

    private final ProcessBuilder builder;
    private final Duration patience;
    private Process process;
    private ObjectOutputStream jobs;

    private ChildJvm(Class<?> main, List<String> options, Map<String, String> environment, Duration patience) {
        List<String> command = new ArrayList<>(options);
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(
                "-XX:+UseSerialGC",
                "-XX:ErrorFile=" + ProcessBuilder.Redirect.DISCARD.file(),
                "-XX:-DumpReplayDataOnError",
                "-XX:-CreateCoredumpOnCrash",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        this.patience = patience;
    }

    /** Takes a value for {@code OCL_ICD_VENDORS}. */
    static ChildJvm ofPeer(String vendors) {
        return new ChildJvm(
                PeerMain.class,
                List.of("-XX:TieredStopAtLevel=1", "-XX:+SuppressFatalErrorMessage"),
                Map.of("OCL_ICD_VENDORS", vendors, "POCL_KERNEL_CACHE", "0"),
                Duration.ofSeconds(15));
    }

    static ChildJvm ofCruller(List<String> options) {
        return new ChildJvm(CrullerRuns.class, options, Map.of(), Duration.ofMinutes(10));
    }

    /** The options of a JVM for a way. */
    static List<String> options(Way way) {
        List<String> options = new ArrayList<>(
                way.form() == Way.Form.DIRECT
                        ? IcdOptions.all()
                        : List.of("--add-modules=jdk.incubator.vector", "-XX:CompileCommand=quiet"));
        if (way.heat() == Way.Heat.HOT) {
            options.addAll(HotLaunches.options(way));
        } else {
            // The ICD spends the JIT's time on kernels. Here they run only once, and Cruller's compiler does the work.
            options.removeIf(option -> option.matches(".*(MaxNodeLimit|CompileThresholdScaling|-Xmn).*"));
        }
        return options;
    }

    /** The child's side: gives each job to a runner, which calls {@link #built} and then {@link #answer}. */
    static void serve(Consumer<Job> runner) throws IOException, ClassNotFoundException {
        try (ObjectInputStream jobs = new ObjectInputStream(System.in)) {
            while (true) {
                runner.accept((Job) jobs.readObject());
            }
        } catch (EOFException _) {
            Runtime.getRuntime().halt(0);
        }
    }

    static void built() {
        System.out.println(BUILT);
    }

    static void answer(Answer answer) {
        System.out.println(ANSWER + answer);
    }

    /** An answer for each sample. If the process ends during the build, each half of the job is tried. */
    List<Answer> run(Job job) {
        int count = job.samples().size();
        List<Answer> answers = new ArrayList<>();
        StringBuilder lastWords = new StringBuilder();
        boolean built = count > 0 && ask(job, answers, lastWords);
        if (answers.size() == count) {
            return answers;
        }
        close();
        if (built || count == 1) {
            lastWords.setLength(Math.min(lastWords.length(), MOST_LAST_WORDS));
            answers.add(Answer.failure("the process ended or hung: " + lastWords));
        } else {
            answers.addAll(run(job.part(0, count / 2)));
        }
        answers.addAll(run(job.part(answers.size(), count)));
        return answers;
    }

    /** Collects the answers that come before the process ends, and tells if the program was built. */
    private boolean ask(Job job, List<Answer> answers, StringBuilder lastWords) {
        start();
        boolean built = false;
        try {
            jobs.writeObject(job);
            jobs.reset();
            jobs.flush();
            for (String line; answers.size() < job.samples().size() && (line = nextLine()) != null; ) {
                if (line.startsWith(ANSWER)) {
                    answers.add(Answer.parse(line.substring(ANSWER.length())));
                    lastWords.setLength(0);
                } else if (line.equals(BUILT)) {
                    built = true;
                } else {
                    lastWords.append(line).append('\n');
                }
            }
        } catch (IOException _) {
            // The process has died, which the missing answers tell.
        }
        return built;
    }

    private String nextLine() throws IOException {
        BufferedReader lines = process.inputReader();
        CompletableFuture<Process> alarm =
                new CompletableFuture<Process>().completeOnTimeout(process, patience.toSeconds(), TimeUnit.SECONDS);
        var _ = alarm.thenAccept(Process::destroyForcibly);
        try {
            return lines.readLine();
        } finally {
            alarm.cancel(false);
        }
    }

    private void start() {
        if (process != null) {
            return;
        }
        try {
            process = builder.start();
            jobs = new ObjectOutputStream(process.getOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }
}
