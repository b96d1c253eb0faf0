package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.Touched;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TouchedTest {
    private final Harness harness = new Harness("""
            kernel void run(const global short *in, global int *out, global ulong *table) {
                int id = get_global_id(0);
                out[2 * id] = in[id + 1];
                atomic_inc(&out[70]);
                if (id == 3) ((global char *) table[0])[5] = 1;
            }
            """, "");

    @ParameterizedTest
    @EnumSource
    void namesEachByteAndNoOther(CodeKind kind) {
        MemorySegment in = harness.allocate(100);
        MemorySegment out = harness.allocate(300);
        MemorySegment table = harness.allocate(8);
        MemorySegment indirect = harness.allocate(16);
        table.set(ValueLayout.JAVA_LONG, 0, indirect.address());
        List<Touched> touched = new ArrayList<>();
        Launch launch = harness.launch("run", Harness.range(32, 16), kind, Harness.buffers(in, out, table));
        harness.kernel("run").run(Harness.checked(launch, found -> fail(found.message()), null, touched::addAll));

        assertEquals(List.of(range(2, 66), List.of(), List.of()), offsets(touched, in));
        List<Integer> evenWords =
                range(0, 256).stream().filter(at -> at % 8 < 4).toList();
        assertEquals(List.of(List.of(), evenWords, range(280, 284)), offsets(touched, out));
        assertEquals(List.of(List.of(), List.of(5), List.of()), offsets(touched, indirect));
    }

    private static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    private static List<List<Integer>> offsets(List<Touched> all, MemorySegment memory) {
        Touched touched = all.stream()
                .filter(each -> each.allocation().address() == memory.address())
                .findFirst()
                .orElseThrow();
        List<List<Integer>> offsets = new ArrayList<>();
        for (ByteFlags flags : List.of(touched.read(), touched.written(), touched.atomic())) {
            offsets.add(range(0, (int) memory.byteSize()).stream()
                    .filter(at -> flags.all(memory.address() + at, 1))
                    .toList());
        }
        return offsets;
    }
}
