package dev.cruller.abi.icd;

import dev.cruller.findings.files.WholeFiles;
import dev.cruller.ir.build.AddressLimit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Makes the JDK's ahead-of-time cache, from which a JVM takes Cruller's classes already parsed and linked. It only
 * shortens start-up, so a training run that fails leaves an empty file and no error.
 */
final class AotCache {
    private static final int TIME_LIMIT_SECONDS = 300;
    private static final long ADDRESS_SPACE_TO_TRAIN = 16L << 30;

    /** The statuses after SIGHUP, SIGINT and SIGTERM, which say nothing against trying again. */
    private static final Set<Integer> ASKED_TO_END = Set.of(129, 130, 143);

    /**
     * A method that the training run compiled at HotSpot's first tier goes straight there in later runs, and stays. For
     * work that is soon over, profiling it and waiting for C2 would cost more than C2 could save.
     */
    private static final List<String> QUICK_TIER = List.of(
            "-XX:TieredStopAtLevel=1",
            "-Xbatch",
            "-XX:Tier3InvocationThreshold=2",
            "-XX:Tier0InvokeNotifyFreqLog=1",
            "-XX:Tier3BackEdgeThreshold=1000",
            "-XX:CompileCommand=quiet");

    /** The parts of the JDK that builds use most, by how their names start. */
    private static final List<String> USED_BY_BUILDS = List.of(
            "java/lang/String",
            "java/lang/AbstractStringBuilder",
            "java/lang/Iterable",
            "java/util/Abstract",
            "java/util/ArrayDeque",
            "java/util/ArrayList",
            "java/util/Hash",
            "java/util/ImmutableCollections",
            "java/util/Linked",
            "java/util/List",
            "java/util/Tree",
            "java/util/stream/");

    private AotCache() {}

    static void update(JvmSettings settings) throws IOException {
        Path cache = settings.aotCache();
        // The JDK caches classes from jars only.
        if (!settings.classPath().stream().allMatch(Files::isRegularFile)) {
            Files.deleteIfExists(cache);
            return;
        }
        Seal seal = new Seal(cache, inputs(settings));
        if (!seal.renew()) {
            Files.deleteIfExists(cache);
            // Left unsealed, so that a later run with no such limit makes it.
            if (AddressLimit.BYTES < ADDRESS_SPACE_TO_TRAIN) {
                return;
            }
            // A training run may outlive the process that started it, so all that it writes is in a folder of its own.
            Path draft = Files.createDirectory(WholeFiles.draftOf(cache)).resolve(cache.getFileName());
            try {
                int status = train(settings, draft);
                if (status == 0 && Files.exists(draft)) {
                    seal.publish(draft);
                } else if (!ASKED_TO_END.contains(status)) {
                    Files.deleteIfExists(draft);
                    seal.publish(Files.createFile(draft));
                }
            } finally {
                WholeFiles.removeDrafts(cache);
            }
        }
    }

    /** Times alone would not do: an archive's files have the same ones in every build. */
    private static String inputs(JvmSettings settings) throws IOException {
        StringBuilder inputs = new StringBuilder(settings.text());
        inputs.append(Runtime.version())
                .append(Files.getLastModifiedTime(settings.jdk().resolve("lib/modules")));
        for (Path jar : settings.classPath()) {
            inputs.append(Files.getLastModifiedTime(jar)).append(Seal.checksum(jar));
        }
        return inputs.toString();
    }

    /** Gives the exit status, or -1 if time ran out. */
    private static int train(JvmSettings settings, Path output) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(settings.jdk().resolve("bin/java").toString());
        command.addAll(JvmSettings.MODULE_OPTIONS);
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:AOTCacheOutput=" + output));
        command.addAll(QUICK_TIER);
        Stream.concat(JvmSettings.ONE_TIME_WORK.stream(), USED_BY_BUILDS.stream())
                .forEach(classes -> command.add("-XX:CompileCommand=compileonly," + classes + "*.*"));
        command.addAll(List.of("-cp", settings.joinedClassPath(), "dev.cruller.abi.Training"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(
                        settings.aotCache().resolveSibling("training.log").toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("CRULLER_") || name.matches("_?(JDK_)?JAVA_.*OPTIONS"));
        // A run that found its kernels in a cache would never reach the compiler.
        builder.environment()
                .put("XDG_CACHE_HOME", output.resolveSibling("training").toString());
        Process process = builder.start();
        try {
            return process.waitFor(TIME_LIMIT_SECONDS, TimeUnit.SECONDS) ? process.exitValue() : -1;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while making " + output);
        } finally {
            process.destroy();
        }
    }
}
