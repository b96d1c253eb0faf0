package dev.cruller.abi.icd;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** What the ICD library needs to start a JVM. It reads them from {@code jvm.conf}, in {@code settings.c}. */
record JvmSettings(Path jdk, List<Path> classPath, Path aotCache) {
    static final String FILE = "jvm.conf";

    /** The JVM is a guest: no hold on SIGINT or the fault handlers, no files or sockets in /tmp, no log, no raised limits. */
    private static final List<String> OPTIONS = List.of(
            "-Xrs",
            "-XX:+AllowUserSignalHandlers",
            "-XX:-UsePerfData",
            "-XX:+DisableAttachMechanism",
            "-XX:-MaxFDLimit",
            "-Xlog:disable");

    /**
     * C2 costs as much as some ten thousand runs of a method on C1, so everything has to be hotter than usual, and
     * should not be compiled twice, first for a running loop. Generated code leaves the interpreter at once. Vector
     * code is slow until C2 has it, and allocates until then, which a small young generation keeps in the cache.
     */
    private static final List<String> TUNING = List.of(
            "-Xmn32m",
            // Reflection is used a few times only, and making method handles for it would slow the start.
            "-Djdk.reflect.useNativeAccessorOnly=true",
            "-XX:Tier4InvocationThreshold=50000",
            "-XX:Tier4MinInvocationThreshold=100",
            "-XX:Tier4CompileThreshold=150000",
            "-XX:Tier4BackEdgeThreshold=3000000",
            "-XX:Tier3MinInvocationThreshold=10",
            "-XX:Tier3CompileThreshold=1000",
            "-XX:Tier3BackEdgeThreshold=10000",
            "-XX:Tier3DelayOn=100",
            // C2 counts the traps in the Vector API each time it inlines it, and past these limits keeps slow paths.
            "-XX:PerMethodTrapLimit=1000000",
            "-XX:PerMethodRecompilationCutoff=1000000",
            "-XX:-UseProfiledLoopPredicate",
            // Copying a long loop for each of the JDK's tests of a segment can keep C2 busy for many seconds.
            "-XX:-LoopUnswitching",
            "-XX:ProfileMaturityPercentage=1",
            "-XX:CICompilerCount=5",
            // Loading the vector module would turn these on too, but takes a tenth of a second.
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:+EnableVectorSupport",
            "-XX:+EnableVectorReboxing",
            "-XX:+EnableVectorAggressiveReboxing",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,dev/cruller/backend/exec/Segments.*,0.05",
            "-XX:CompileCommand=inline,jdk/incubator/vector/*.species",
            // A copy of a check at each access would cost the JIT more than the calls cost the kernel.
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.read*",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.write*",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.*Origin*",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.loadBits",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.accessImage",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.release",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.acquire",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.fence",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.copy",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.fill",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.useTainted",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.watches*",
            "-XX:CompileCommand=dontinline,dev/cruller/backend/check/Monitor.hasUnset",
            "-XX:CompileCommand=CompileThresholdScaling,cruller/scalar/*.*,0.2",
            "-XX:CompileCommand=CompileThresholdScaling,cruller/vector/*.*,0.02");

    /** The packages that build programs. C2 would take longer over them than they run, so it is given no room for them. */
    static final List<String> ONE_TIME_WORK = List.of(
            "dev/cruller/frontend/",
            "dev/cruller/ir/",
            "dev/cruller/spirv/",
            "dev/cruller/backend/analysis/",
            "dev/cruller/backend/cache/",
            "dev/cruller/backend/emit/",
            "dev/cruller/backend/footprint/",
            "dev/cruller/backend/instrument/",
            "dev/cruller/backend/jvm/",
            "dev/cruller/backend/lower/",
            "dev/cruller/backend/opt/",
            "dev/cruller/backend/pipeline/",
            "dev/cruller/backend/ssa/",
            "dev/cruller/backend/vectorize/",
            "org/antlr/",
            "jdk/internal/classfile/",
            "jdk/internal/constant/",
            "java/lang/classfile/",
            "java/lang/constant/");

    /** The training run needs these, and the JDK uses its cache only in a JVM that has the same. */
    static final List<String> MODULE_OPTIONS =
            List.of("--enable-native-access=ALL-UNNAMED", "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");

    String joinedClassPath() {
        return classPath.stream().map(Path::toString).collect(Collectors.joining(":"));
    }

    private static String withoutC2() {
        return ONE_TIME_WORK.stream()
                .map(classes -> " -XX:CompileCommand=MaxNodeLimit," + classes + "*.*,1")
                .collect(Collectors.joining());
    }

    String text() throws IOException {
        for (Path path : classPath) {
            if (path.toString().contains(":") || path.toString().contains("\n")) {
                throw new IOException(
                        "a JVM cannot load classes from " + path + ", whose name has a colon or a line break");
            }
        }
        return """
                cruller-jvm 1
                jdk=%s
                class-path=%s
                aot-cache=%s
                options=%s %s
                """.formatted(
                        jdk,
                        joinedClassPath(),
                        aotCache,
                        String.join(" ", OPTIONS) + " " + String.join(" ", TUNING) + withoutC2(),
                        String.join(" ", MODULE_OPTIONS));
    }
}
