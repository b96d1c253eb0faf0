package dev.cruller.conformance.run;

import static java.util.Objects.requireNonNull;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TestedDevice;
import dev.cruller.conformance.suite.TestCase;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs checks of the built-in suite in a JVM of their own, which is started again after each failure. */
public final class Worker implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final Implementation target;
    private final Class<?> main;
    private @Nullable Subprocess process;
    private @Nullable TestedDevice device;

    public Worker(Implementation target) {
        this(target, WorkerMain.class);
    }

    Worker(Implementation target, Class<?> main) {
        this.target = target;
        this.main = main;
    }

    /** Starts the process, or throws {@code ConformanceException} if the library, platform or device is missing. */
    public TestedDevice device() {
        started();
        return requireNonNull(device);
    }

    public Outcome run(TestCase.BuiltIn test, Duration limit) {
        Outcome outcome = ask(started(), test, limit);
        if (outcome.status().isFailure()) {
            close();
        }
        return outcome;
    }

    private static Outcome ask(Subprocess worker, TestCase.BuiltIn test, Duration limit) {
        List<String> reply = worker.send(test.name()) ? worker.awaitReply(limit) : List.of();
        if (reply == null || (reply.isEmpty() && !worker.awaitExit(limit))) {
            return worker.timedOut(limit);
        }
        String output = worker.takeOutput();
        if (reply.isEmpty()) {
            return worker.crashed(output);
        }
        Status status = Status.valueOf(reply.get(0));
        if (status == Status.PASS && !output.replace("\r\n", "\n").contains(test.printed())) {
            return Outcome.fail("the output should have been:\n" + test.printed(), output);
        }
        return new Outcome(status, reply.get(1), status.isFailure() ? output.strip() : "");
    }

    private Subprocess started() {
        if (process != null) {
            return process;
        }
        Subprocess worker = new Subprocess(command(), environment(), null);
        try {
            List<String> reply = worker.awaitReply(START_LIMIT);
            String output = worker.takeOutput();
            if (reply == null || reply.isEmpty()) {
                throw new ConformanceException(
                        "the platform " + (reply == null ? "hung" : "crashed") + " while loading\n" + output.strip());
            }
            device = Protocol.device(reply);
        } catch (ConformanceException e) {
            worker.close();
            throw e;
        }
        process = worker;
        return worker;
    }

    private List<String> command() {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--add-modules=jdk.incubator.vector",
                "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                // A crash then prints the frame that caused it, and leaves no file.
                "-XX:ErrorFile=" + ProcessBuilder.Redirect.DISCARD.file(),
                "-XX:-CreateCoredumpOnCrash",
                "-cp",
                classPath()));
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("cruller."))
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        command.addAll(List.of(main.getName(), target.platform(), target.device()));
        if (target.library() != null) {
            command.add(target.library());
        }
        return command;
    }

    /** This JVM's class path and module path. A folder on the latter may be a module or hold several. */
    private static String classPath() {
        List<String> entries = new ArrayList<>(List.of(System.getProperty("java.class.path", "")));
        for (String entry : System.getProperty("jdk.module.path", "").split(File.pathSeparator, -1)) {
            entries.add(entry);
            if (!entry.isEmpty() && Files.isDirectory(Path.of(entry))) {
                entries.add(entry + File.separator + "*");
            }
        }
        entries.removeIf(String::isEmpty);
        return String.join(File.pathSeparator, entries);
    }

    /** Native platforms install signal handlers, which libjsig keeps from replacing the JVM's own. */
    private Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(target.workerEnvironment());
        Path chaining = Path.of(System.getProperty("java.home"), "lib", "libjsig.so");
        if (target.library() != null && Files.exists(chaining)) {
            environment.merge("LD_PRELOAD", chaining.toString(), (old, ours) -> old + ":" + ours);
        }
        return environment;
    }

    @Override
    public void close() {
        if (process != null) {
            process.close();
            process = null;
        }
    }
}
