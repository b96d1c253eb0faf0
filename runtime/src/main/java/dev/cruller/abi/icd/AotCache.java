package dev.cruller.abi.icd;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Makes the JDK's ahead-of-time cache, from which a JVM takes Cruller's classes already parsed and linked. It only
 * shortens start-up, so a training run that fails leaves an empty file and no error.
 */
final class AotCache {
    private static final int TIME_LIMIT_SECONDS = 300;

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
            Path draft = FreshFiles.draftOf(cache);
            if (!train(settings, draft) || !Files.exists(draft)) {
                Files.deleteIfExists(draft);
                Files.createFile(draft);
            }
            seal.publish(draft);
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

    private static boolean train(JvmSettings settings, Path output) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(settings.jdk().resolve("bin/java").toString());
        command.addAll(JvmSettings.MODULE_OPTIONS);
        command.addAll(List.of("-XX:+UseSerialGC", "-XX:AOTCacheOutput=" + output));
        // The profiles of this short run would mislead C2 about the segments that kernels use.
        command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTRecordTraining"));
        command.addAll(List.of("-cp", settings.joinedClassPath(), "dev.cruller.abi.Training"));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.resolveSibling("training.log").toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("CRULLER_") || name.matches("_?(JDK_)?JAVA_.*OPTIONS"));
        Process process = builder.start();
        try {
            return process.waitFor(TIME_LIMIT_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while making " + output);
        } finally {
            process.destroy();
        }
    }
}
