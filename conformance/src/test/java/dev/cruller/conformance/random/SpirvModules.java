package dev.cruller.conformance.random;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The SPIR-V that Clang 15 and its translator make of samples, kept in a folder. An empty file stands for a refusal. */
final class SpirvModules {
    static final List<String> PROGRAMS = List.of("clang-15", "llvm-spirv-15");

    private static final int MOST_SECONDS = 20;
    private static final Pattern FUNCTION = Pattern.compile("(?s)\ndefine [^@]*@\\w+_(\\d+)\\(.*?\n}");
    private static final Pattern UNTRANSLATABLE =
            Pattern.compile(" <?i(?!(1|8|16|32|64)\\b)\\d|x i[2-7]>|\\*>|llvm.vector.reduce");

    private final Path folder;

    SpirvModules(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    /** Jobs that hold these samples. A kernel whose optimised code the translator refuses gets an unoptimised module. */
    List<Job> jobs(Way way, List<Sample> samples) throws IOException, InterruptedException {
        if (!way.input().isSpirv()) {
            return List.of(new Job(way, samples));
        }
        byte[] module = module(way.input(), samples);
        String text = new String(module, ISO_8859_1);
        Map<Boolean, List<Sample>> held =
                samples.stream().collect(Collectors.partitioningBy(sample -> text.contains(sample.name() + "\0")));
        List<Job> jobs = new ArrayList<>();
        if (!held.get(true).isEmpty()) {
            jobs.add(new Job(way, held.get(true), module));
        }
        if (!held.get(false).isEmpty() && way.input() == Way.Input.SPIRV_O2) {
            jobs.addAll(jobs(way.from(Way.Input.SPIRV_O0), held.get(false)));
        } else if (module.length == 0 && samples.size() > 1) {
            // Clang crashes or hangs on a few kernels, which must not cost the others their module.
            jobs.addAll(jobs(way, samples.subList(0, samples.size() / 2)));
            jobs.addAll(jobs(way, samples.subList(samples.size() / 2, samples.size())));
        }
        return jobs;
    }

    private byte[] module(Way.Input input, List<Sample> samples) throws IOException, InterruptedException {
        String source = Sample.program(samples);
        String level = input == Way.Input.SPIRV_O2 ? "-O2" : "-O0";
        Path file = folder.resolve(samples.getFirst().name() + "-" + Buffers.digest(source) + level + ".spv");
        if (!Files.exists(file)) {
            Path part = Files.write(
                    file.resolveSibling("incoming-" + ProcessHandle.current().pid()), translate(source, level));
            Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
        }
        byte[] module = Files.readAllBytes(file);
        // Clang puts some initial values in a private variable outside the functions, which SPIR-V forbids.
        return new String(module, ISO_8859_1).contains("constinit\0") ? new byte[0] : module;
    }

    private static byte[] translate(String source, String level) throws IOException, InterruptedException {
        String clang = PROGRAMS.getFirst() + " -emit-llvm --target=spir64 -o - ";
        boolean optimises = !level.equals("-O0");
        byte[] bitcode = filter(
                source.getBytes(UTF_8), clang + (optimises ? "-S " : "-c ") + level + " -xcl - " + Sample.OPTIONS);
        if (optimises) {
            String text = translatable(new String(bitcode, UTF_8));
            bitcode = filter(text.getBytes(UTF_8), clang + "-c -xir - -Xclang -disable-llvm-passes");
        }
        return filter(bitcode, PROGRAMS.getLast() + " --spirv-ext=+SPV_KHR_subgroup_rotate -o -");
    }

    /** Drops {@code freeze}, as the translator's later releases do, and all functions of a seed that SPIR-V cannot hold. */
    private static String translatable(String llvm) {
        Set<String> refused = FUNCTION.matcher(llvm)
                .results()
                .filter(function -> UNTRANSLATABLE.matcher(function.group()).find())
                .map(function -> function.group(1))
                .collect(Collectors.toSet());
        return FUNCTION.matcher(llvm)
                .replaceAll(function -> refused.contains(function.group(1)) ? "" : "$0")
                .replaceAll("(?m)^declare .*@llvm.vector.reduce.*", "")
                .replaceAll("= freeze (i1|<\\d+ x i1>) ([^\\s,]+)", "= and $1 $2, $2")
                .replaceAll("= freeze (<.*>|\\w+) ([^\\s,]+)", "= bitcast $1 $2 to $1")
                // It loses the saturation and rounding of a value that a phi has named earlier, so that gets a copy.
                .replaceAll(
                        "%(\\d+) = ((?:tail )?call spir_func (?:\\w+ext )?(<.*?>|\\w+) @_Z\\d+convert_.*)",
                        "%converted$1 = $2\n%$1 = bitcast $3 %converted$1 to $3");
    }

    /** What a program prints when it has read all its input; nothing if it fails, or if there is no input. */
    private static byte[] filter(byte[] input, String command) throws IOException, InterruptedException {
        if (input.length == 0) {
            return input;
        }
        Process process = new ProcessBuilder(command.split(" "))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        var _ = process.onExit()
                .orTimeout(MOST_SECONDS, TimeUnit.SECONDS)
                .exceptionally(_ -> process.destroyForcibly());
        try (OutputStream in = process.getOutputStream()) {
            in.write(input);
        }
        byte[] output = process.getInputStream().readAllBytes();
        return process.waitFor() == 0 ? output : new byte[0];
    }
}
