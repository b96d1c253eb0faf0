package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Unit;
import dev.cruller.ir.build.BuildResult;
import dev.cruller.spirv.DamagedModuleException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Modules with words changed at random are refused with a place, or give valid IR that runs without harm.
 * {@code -Dmutations=N} sets how many are tried for each file, and {@code -Dseed=N} which.
 */
@Tag("slow")
class DamagedModulesTest {
    private static final int MUTATIONS = Integer.getInteger("mutations", 250);
    private static final int HEADER_WORDS = 5;
    private static final int FUNCTION = 54;
    private static final int[] EDGES = {0, 1, 2, 3, 4, 5, 7, 8, 16, 64, 0xffff, -1, Integer.MAX_VALUE, Integer.MIN_VALUE
    };
    /** Launching takes far longer than building. */
    private static final int LAUNCHED_ONE_IN = 8;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "language/structs.cl, O0",
        "language/control-flow.cl, O2",
        "language/swizzles.cl, O2",
        "language/generic-space.cl, O0",
        "built-ins/image-samplers.cl, O2",
        "built-ins/sub-group.cl, O2",
        "built-ins/pipes.cl, O2",
        "built-ins/vector-data.cl, O2",
    })
    void noneDoesHarm(String name, Clang level) throws Exception {
        Clang.need();
        Path file = Path.of("src/test/resources/kernels", name);
        byte[] whole = level.module(file, folder);
        Unit original = Objects.requireNonNull(Clang.build(whole).unit());
        List<KernelCase> cases = level.cases(Files.readString(file));
        Random random = new Random(Long.getLong("seed", 1) + name.hashCode());
        int refused = 0;
        for (int i = 0; i < MUTATIONS; i++) {
            byte[] module = mutate(whole, random);
            try {
                BuildResult built = Clang.build(module);
                assertFalse(
                        built.log().contains("internal compiler error")
                                || built.log().contains("the compiler"),
                        built.log());
                if (built.unit() == null) {
                    refused++;
                    assertTrue(
                            built.log()
                                    .matches(
                                            "(?s).*(SPIR-V instruction \\d+ \\(|:\\d+:\\d+: error|is not defined|passes the limit).*"),
                            built.log());
                } else if (i % LAUNCHED_ONE_IN == 0) {
                    launch(built.unit(), original, cases.get(random.nextInt(cases.size())));
                }
            } catch (DamagedModuleException e) {
                refused++;
                assertTrue(String.valueOf(e.getMessage()).contains("SPIR-V"), e.getMessage());
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("mutation " + i + " of " + name + ": " + e, e);
            }
        }
        assertTrue(refused > 0 && refused < MUTATIONS, refused + " were refused");
    }

    private static byte[] mutate(byte[] whole, Random random) {
        ByteBuffer bytes = ByteBuffer.wrap(whole.clone()).order(ByteOrder.LITTLE_ENDIAN);
        List<Integer> starts = new ArrayList<>();
        int firstFunction = 0;
        for (int at = HEADER_WORDS * 4; at < whole.length; at += 4 * (bytes.getInt(at) >>> 16)) {
            firstFunction = firstFunction == 0 && bytes.getShort(at) == FUNCTION ? starts.size() : firstFunction;
            starts.add(at);
        }
        int bound = bytes.getInt(12);
        for (int left = 1 + random.nextInt(2); left > 0; left--) {
            int start = starts.get(random.nextInt(random.nextBoolean() ? firstFunction : 0, starts.size()));
            int at = Math.min(
                    whole.length - 4, start + 4 * (1 + random.nextInt(Math.max(1, (bytes.getInt(start) >>> 16) - 1))));
            switch (random.nextInt(12)) {
                case 0 -> bytes.putInt(4 * random.nextInt(whole.length / 4), random.nextInt());
                case 1, 2 -> bytes.putShort(start, bytes.getShort(starts.get(random.nextInt(starts.size()))));
                case 3 -> bytes.putShort(start, (short) (bytes.getShort(start) + random.nextInt(-8, 9)));
                case 4, 5 -> bytes.putInt(at, EDGES[random.nextInt(EDGES.length)]);
                case 6, 7 -> bytes.putInt(at, random.nextInt(bound));
                default -> bytes.putInt(at, bytes.getInt(at) + random.nextInt(-4, 5));
            }
        }
        return random.nextInt(50) == 0 ? Arrays.copyOf(bytes.array(), random.nextInt(whole.length)) : bytes.array();
    }

    /** The runtime would refuse arguments that no longer fit. */
    private static void launch(Unit unit, Unit original, KernelCase each) {
        if (!parameters(unit, each).equals(parameters(original, each))) {
            return;
        }
        try (Harness harness = new Harness(unit, "")) {
            Launch launch = harness.launch(
                    each.kernel(),
                    each.range(),
                    CodeKind.SCALAR,
                    KernelFilesTest.arguments(harness, each, new HashMap<>()));
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(launch.cancellation()::request);
            harness.kernel(each.kernel()).run(launch);
        } catch (FaultException | NoCodeException e) {
            assertFalse(String.valueOf(e.getMessage()).contains("internal"), e.getMessage());
        }
    }

    private static List<List<KernelParameter>> parameters(Unit unit, KernelCase each) {
        return unit.kernels().stream()
                .filter(kernel -> kernel.name().equals(each.kernel()))
                .map(KernelSignature::parameters)
                .toList();
    }
}
